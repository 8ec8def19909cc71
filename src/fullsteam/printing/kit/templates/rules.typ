// The one-page reference, and the rules in full.

#import "style.typ": *

#let sizes = (9.5pt, 9pt, 8.5pt, 8pt, 7.5pt, 7pt)
#let gutter = 5mm
#let across = (kit.sheet.width - 2 * kit.sheet.margin) * 1mm
#let third = (across - 2 * gutter) / 3
#let most-changes = 6
#let most-rows = 24 // A longer chart may run over a column or a page.

#let key = kit.book.origins.pairs().map(((name, meaning)) => [#origin((origin: name, changed: false)) #meaning]).join([ · ])

// How wide each column must be for no row to wrap. Headers may. Needs context.
#let spans(figures) = figures.header.enumerate().map(((column, heading)) => {
  let cells = heading.split().map(caption) + figures.rows.map(row => row.at(column)).dedup()
  calc.max(0pt, ..cells.map(cell => measure(cell).width)) + 0.9em.to-absolute()
})

#let chart(figures, width) = block(breakable: figures.rows.len() > most-rows, above: 1.2em, context {
  subhead(figures.title, aside: origin(figures))
  v(-0.3em)
  let needed = spans(figures)
  let spare = calc.min((width - needed.sum()) / needed.len(), width / 13)
  let columns = if spare < 0pt { auto } else { needed.slice(0, -1).map(span => span + spare) + (1fr,) }
  striped(figures.header, figures.rows, columns: columns)
})

// The charts that fit a column of this width in type of this size, and those that need the page's.
#let by-width(charts, width, size) = {
  let fits(figures) = spans(figures).sum() * (size / text.size) <= width
  (charts.filter(fits), charts.filter(figures => not fits(figures)))
}

#let ruling(switch) = {
  let value = ("true": "yes", "false": "no").at(switch.value, default: switch.value)
  [#switch.question: #box(strong(value))#if switch.changed [ #changed]]
}

#let rulings = if kit.book.switches != () or kit.changes != () {
  subhead[Rulings in force]
  grid(columns: (1fr, 1fr), column-gutter: gutter, row-gutter: 0.55em, ..kit.book.switches.map(ruling))
  if kit.changes != () {
    let shown = kit.changes.slice(0, calc.min(most-changes, kit.changes.len()))
    let more = if shown != kit.changes [; and more, listed with the rules in full]
    let brief(words) = if words.len() > 120 { words.split(" is ").first() + " is changed" } else { words }
    block(above: 0.8em)[#changed #shown.map(brief).join("; ")#more.]
  }
}

// Deals blocks into columns `height` high. Returns the columns, and how many blocks found no room.
#let deal(blocks, count, height, gap) = {
  let (columns, used, left-out) = (((),), 0pt, 0)
  for (body, tall) in blocks {
    if used + tall > height {
      if tall > height or columns.len() == count {
        left-out += 1
        continue
      }
      columns.push(())
      used = 0pt
    }
    columns.last().push(body)
    used += tall + gap
  }
  (columns, left-out)
}

// The reference in type of one size, and whether all of it found room.
#let attempt(size, depth) = {
  let gap = 0.85 * size
  let sized(body, width) = {
    let body = block(width: width, text(size, body))
    (body, measure(body).height)
  }
  let (foot, left-out) = ((sized(rulings, across),), 0)
  let (narrow, wide) = by-width(kit.reference.charts, third, size)
  for figures in wide {
    let next = sized(chart(figures, across), across)
    let fits = (..foot, next).map(array.last).sum() < depth * 0.55
    if fits { foot.insert(foot.len() - 1, next) } else { left-out += 1 }
  }
  let blocks = ()
  for chapter in kit.reference.chapters {
    let head = subhead(chapter.title)
    blocks += chapter.rules.enumerate().map(((index, item)) => if index == 0 { head } + rule(item))
  }
  blocks += narrow.map(figures => chart(figures, third))
  let height = depth - foot.map(((_, tall)) => tall + 2 * gap).sum()
  let (columns, unplaced) = deal(blocks.map(body => sized(body, third)), 3, height, gap)
  let body = stack(
    spacing: 2 * gap,
    grid(columns: (third,) * 3, column-gutter: gutter, ..columns.map(c => stack(spacing: gap, ..c))),
    ..foot.map(array.first),
  )
  (body, left-out + unplaced == 0)
}

// Always one page: the type shrinks, and if that is not enough the rest is left to the full rules.
#let reference = {
  set par(leading: 0.45em)
  masthead([Reference], aside: emph(kit.book.title))
  block(height: 1fr, width: 100%, layout(room => for size in sizes {
    let (body, whole) = attempt(size, room.height - 5mm)
    let pointer = if whole [The rules in full come later.] else [*Not all fits:* see the rules in full.]
    if whole or size == sizes.last() {
      return body + place(top, dy: room.height - 2mm, text(8pt, key + h(1fr) + emph(pointer)))
    }
  }))
}

#let rules-in-full = {
  masthead([The rules in full], aside: emph(kit.book.title))
  set text(8.5pt)
  set par(leading: 0.45em, spacing: 0.75em)
  par(kit.book.credit)
  block(below: 4mm, key)
  context {
    let (narrow, wide) = by-width(kit.book.charts, third, text.size)
    columns(3, gutter: gutter, {
      for chapter in kit.book.chapters {
        subhead(chapter.title)
        for item in chapter.rules { par(rule(item)) }
      }
      for figures in narrow { chart(figures, third) }
      // Floating, these can share a page that the columns do not fill; but then they cannot break.
      for figures in wide.filter(figures => figures.rows.len() <= most-rows) {
        place(bottom, float: true, scope: "parent", clearance: 4mm, chart(figures, across))
      }
    })
    for figures in wide.filter(figures => figures.rows.len() > most-rows) { chart(figures, across) }
  }
}

#let how-to-play = {
  masthead([How to play], aside: emph(kit.book.title))
  set text(11.5pt)
  par(text(13pt, kit.guide.aim))
  subhead([Each turn])
  let disc(number) = box(
    width: 9mm,
    height: 9mm,
    radius: 50%,
    fill: ink,
    align(center + horizon, text(13pt, fill: white, strong(str(number)))),
  )
  grid(
    columns: (auto, 1fr),
    column-gutter: 4mm,
    row-gutter: 6mm,
    ..kit.guide.steps.enumerate(start: 1).map(((number, step)) => (
      disc(number),
      [#text(13pt, strong(step.title)) \ #step.text],
    )).flatten(),
  )
  v(3mm)
  subhead([Worth knowing])
  list(spacing: 0.9em, ..kit.guide.advice)
  v(1fr)
  text(9pt, fill: soft, {
    [This summary is ours.]
    if "reference" not in kit.without { [ The figures are on the next page.] }
    if "rules" not in kit.without { [ The rules in full, each with its origin, are at the back.] }
  })
}
