// The design in hand: where it came from, where it goes, and keeping it through a reload.

import { recall, remember } from "../lib/memory.js";
import { designsFor } from "./designs.js";

/** @import { Api } from "../lib/api.js" */
/** @import { Values } from "../lib/forms.js" */
/** @import { Chronicle, Estimate } from "../lib/types.js" */

export class Slip {
  /** @param {Api} api @param {URLSearchParams} query @param {Values} original @param {Chronicle | null} campaign */
  constructor(api, query, original, campaign) {
    this.api = api;
    this.query = query;
    this.original = original;
    this.campaign = campaign;
    /** @type {Values} */
    this.design = recall(this.#key, null, sessionStorage) ?? structuredClone(original);
  }

  /** A kept `design`, a campaign's `unit` or recruit, or a new one for a `ruleset`. @param {Api} api @param {URLSearchParams} query */
  static async open(api, query) {
    const [name, ruleset] = [query.get("campaign"), query.get("ruleset") ?? ""];
    if (name === null) {
      const kept = (await designsFor(api, ruleset)).find(({ id }) => id === query.get("design"));
      return new Slip(api, query, kept?.design ?? { ruleset }, null);
    }
    const path = `campaigns/${encodeURIComponent(name)}`;
    /** @type {Chronicle} */
    const campaign = await api.get(path);
    const unit = query.get("unit");
    const design = unit
      ? await api.get(`${path}/units/${Number(unit)}`)
      : { ruleset: campaign.ruleset };
    return new Slip(api, query, design, campaign);
  }

  get #key() {
    return `design?${this.query}&${this.campaign?.revision}`;
  }

  get refitting() {
    return this.query.has("unit");
  }

  remember() {
    remember(this.#key, this.design, sessionStorage);
  }

  /** @returns {Promise<Estimate>} */
  estimate(design = this.design) {
    return this.api.post("estimates", { design });
  }

  async keep() {
    const { api, design, query, campaign } = this;
    if (campaign) {
      const unit = this.refitting ? Number(query.get("unit")) : null;
      const dealing = { do: "refit", revision: campaign.revision, design, unit };
      await api.post(`campaigns/${encodeURIComponent(query.get("campaign") ?? "")}`, { dealing });
      return this.abandon();
    }
    const { id } = await api.post("designs", { design, replacing: query.get("design") ?? "" });
    remember(this.#key, null, sessionStorage);
    query.set("design", id);
    history.replaceState(null, "", `#/shipyard?${query}`);
  }

  abandon() {
    remember(this.#key, null, sessionStorage);
    location.hash = `#/campaign/${encodeURIComponent(this.query.get("campaign") ?? "")}`;
  }

  /** Ways to the other designs. @returns {Promise<[string, () => unknown][]>} */
  async others() {
    const { ruleset } = this.design;
    /** @param {Record<string, string>} wanted */
    const go = (wanted) => {
      const address = `#/shipyard?${new URLSearchParams({ ruleset, ...wanted })}`;
      history.pushState(null, "", address);
      dispatchEvent(new HashChangeEvent("hashchange"));
    };
    const own = this.query.get("design");
    /** @type {[string, () => unknown][]} */
    const items = (await designsFor(this.api, ruleset)).map(({ id, title }) => [
      title,
      () => go({ design: id }),
    ]);
    const afresh = () => {
      remember(`design?${new URLSearchParams({ ruleset })}&undefined`, null, sessionStorage);
      go({});
    };
    items.push(["Start a new one", afresh]);
    if (own)
      items.push([
        "Move this one to the bin folder",
        () => this.api.fetch("DELETE", `designs/${encodeURIComponent(own)}`).then(afresh),
      ]);
    return items;
  }
}
