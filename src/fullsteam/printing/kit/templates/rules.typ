// The one-page reference, and the rules in full.

#import "style.typ": *

#let sizes = (10pt, 9.5pt, 9pt, 8.5pt, 8pt, 7.5pt, 7pt)
#let gutter = 5mm
#let most-changes = 6

#let key = kit.book.origins.pairs().map(((name, meaning)) => [#caption(name) #meaning]).join([ · ])

#let is-wide(chart) = chart.header.len() > 5 or chart.rows.any(row => row.join().len() > 70)

#let chart(figures, breakable: false) = block(breakable: breakable, {
  let count = figures.header.len()
  subhead(figures.title, aside: origin(figures))
  v(-0.3em)
  let lengths = range(count).map(n => calc.max(0, ..figures.rows.map(row => row.at(n).len())))
  let longest = lengths.position(length => length == calc.max(..lengths))
  striped(figures.header, figures.rows, columns: range(count).map(n => if n == longest { 1fr } else { auto }))
})

#let ruling(switch) = {
  let value = ("true": "yes", "false": "no").at(switch.value, default: switch.value)
  [#switch.question: #box(strong(value))#if switch.changed [ #yours]]
}

#let rulings = if kit.book.switches != () or kit.changes != () {
  subhead[Rulings in force]
  grid(columns: (1fr, 1fr), column-gutter: gutter, row-gutter: 0.55em, ..kit.book.switches.map(ruling))
  if kit.changes != () {
    let shown = kit.changes.slice(0, calc.min(most-changes, kit.changes.len()))
    let more = if shown != kit.changes [; and more, listed with the rules in full]
    block(above: 0.8em)[#yours #shown.map(words => words.clusters().chunks(120).first().join()).join("; ")#more.]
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
#let attempt(size, room) = {
  let gap = 0.75 * size
  let width = (room.width - 2 * gutter) / 3
  let sized(body, width) = {
    let body = block(width: width, text(size, body))
    (body, measure(body).height)
  }
  let (foot, left-out) = ((sized(rulings, room.width),), 0)
  for figures in kit.reference.charts.filter(is-wide) {
    let wide = sized(chart(figures), room.width)
    let fits = (..foot, wide).map(array.last).sum() < room.height * 0.55
    if fits { foot.insert(foot.len() - 1, wide) } else { left-out += 1 }
  }
  let blocks = ()
  for chapter in kit.reference.chapters {
    let head = v(0.4em) + subhead(chapter.title)
    blocks += chapter.rules.enumerate().map(((index, item)) => if index == 0 { head } + rule(item))
  }
  blocks += kit.reference.charts.filter(each => not is-wide(each)).map(each => v(0.4em) + chart(each))
  let height = room.height - foot.map(((_, tall)) => tall + 2 * gap).sum()
  let (columns, unplaced) = deal(blocks.map(body => sized(body, width)), 3, height, gap)
  let body = stack(
    spacing: 2 * gap,
    grid(columns: (width,) * 3, column-gutter: gutter, ..columns.map(c => stack(spacing: gap, ..c))),
    ..foot.map(array.first),
  )
  (body, left-out + unplaced == 0)
}

// Always one page: the type shrinks, and if that is not enough the rest is left to the full rules.
#let reference = block(height: 100%, breakable: false, {
  set par(leading: 0.45em)
  grid(
    rows: (auto, 1fr, auto),
    row-gutter: 2mm,
    masthead([Reference], aside: emph(kit.book.title)),
    layout(room => for size in sizes {
      let (body, whole) = attempt(size, room)
      if whole or size == sizes.last() { return body }
    }),
    text(8pt)[#key #h(1fr) _The rules in full come later in the kit._],
  )
})

#let rules-in-full = {
  masthead([The rules in full], aside: emph(kit.book.title))
  set text(9pt)
  set par(leading: 0.5em, spacing: 0.7em)
  par(kit.book.credit)
  block(below: 4mm, key)
  columns(2, gutter: gutter, {
    for chapter in kit.book.chapters {
      subhead(chapter.title)
      for item in chapter.rules { par(rule(item)) }
    }
    for figures in kit.book.charts.filter(each => not is-wide(each)) {
      chart(figures, breakable: figures.rows.len() > 20)
    }
  })
  for figures in kit.book.charts.filter(is-wide) {
    block(above: 5mm, chart(figures, breakable: figures.rows.len() > 20))
  }
}
