// The paper kit, page by page.

#import "style.typ": *
#import "cards.typ": cards
#import "cutouts.typ": aid-pages
#import "handouts.typ": briefing, cover, jottings
#import "rules.typ": how-to-play, reference, rules-in-full

#let footer = context {
  set text(7.5pt, fill: soft)
  grid(
    columns: (1fr, auto),
    column-gutter: 4mm,
    fitted(100mm, 7.5pt, kit.title + " · " + kit.book.title),
    [#if kit.changes != () or "user" in kit.book.origins [With house rules · ]An unofficial kit by Full Steam · *#here().page()*],
  )
}

#set document(title: kit.title, date: none)
#set page(
  width: kit.sheet.width * 1mm,
  height: kit.sheet.height * 1mm,
  margin: (rest: kit.sheet.margin * 1mm, bottom: kit.sheet.foot * 1mm),
  footer: footer,
  footer-descent: 3mm,
)
#set text(10pt, font: ("Libertinus Serif", "DejaVu Sans Mono"), fill: ink, hyphenate: false)
#set par(leading: 0.55em, spacing: 0.9em)
#show heading: it => text(1em / 1.4, it.body) // The masthead has set its size already.

#cover(kit.cover)
#let wanted(pages) = pages not in kit.without
#if wanted("how-to-play") and kit.guide.steps != () { page(how-to-play) }
#if wanted("reference") { page(reference) }
#if wanted("briefings") { for handout in kit.briefings { page(briefing(handout) + jottings) } }

#let records = (..kit.briefings, kit.cover).map(handout => handout.records).join()
#if wanted("cards") and records != () {
  pagebreak(weak: true)
  masthead([Unit cards], aside: emph[Cross off a box for each loss.], size: 16pt)
  cards(records)
}
#if wanted("aids") { for aid in kit.aids { aid-pages(aid) } }
#if wanted("counters") { for aid in kit.counters { aid-pages(aid) } }
#if wanted("rules") { page(rules-in-full) }

// Last, so that whoever plays as well as prints can leave it face down.
#if kit.masters != none {
  set heading(outlined: false) // Even the contents would give something away.
  pagebreak(weak: true)
  briefing(kit.masters)
  v(4mm)
  cards(kit.masters.records)
  if wanted("counters") { for aid in kit.masters_aids { aid-pages(aid) } }
}
