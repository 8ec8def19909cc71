// A double tap acts once, whatever has come to be under the finger by the second.

const ECHO_MS = 450;
const ECHO_PIXELS = 32;

/** A control that is meant to be hammered, such as a key of the keypad, says so with `data-repeats`. */
export function ignoreSecondTaps() {
  /** @type {MouseEvent | null} */
  let first = null;
  /** @type {Element | null} */
  let firstRepeats = null;
  let echo = false;
  const repeating = (/** @type {Event} */ { target }) =>
    target instanceof Element ? target.closest("[data-repeats]") : null;
  const early = { capture: true };

  addEventListener(
    "pointerdown",
    (event) => {
      echo =
        !!first &&
        event.timeStamp - first.timeStamp < ECHO_MS &&
        Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < ECHO_PIXELS &&
        !(firstRepeats && firstRepeats === repeating(event));
    },
    early,
  );
  addEventListener(
    "click",
    (event) => {
      if (!event.detail) return; // From the keyboard.
      if (!echo) return void ([first, firstRepeats] = [event, repeating(event)]);
      event.preventDefault();
      event.stopPropagation();
    },
    early,
  );
  addEventListener("beforeinput", () => (first = null), early); // Nobody types between two taps.
  addEventListener(
    "keydown",
    (event) => {
      const typing = event.target instanceof HTMLTextAreaElement;
      if (event.repeat && event.key === "Enter" && !typing) event.preventDefault();
    },
    early,
  );
}
