// The cover, the sides' briefings and the game master's page: each a map, and what goes with it.

#import "style.typ": *
#import "map.typ": table-map

#let most-turns = 60

#let prose(words) = for paragraph in words.split(regex("\n\s*\n")) { par(text(11pt, paragraph)) }

#let notes(handout) = for (heading, lines) in handout.notes {
  subhead(heading)
  list(..lines)
}

#let deployment(records) = {
  let records = records.filter(record => record.mark != "")
  if records == () { return }
  let aloft = records.any(record => record.place.at(3, default: "") != "")
  let measures = ("From left", "From top", "Heading") + if aloft { ("Height",) }
  let row(record) = {
    let card = record.card
    let elsewhere = emph(if card.gone == none { card.badges.join(", ") } else { card.gone })
    let place = if record.place == () {
      table.cell(colspan: measures.len(), elsewhere)
    } else { record.place.slice(0, measures.len()) }
    (strong(record.mark), name-of(card), card.kind, card.seat, place)
  }
  let hint = [To each centre. Headings run clockwise from the top.]
  subhead([Positions], aside: text(8pt, fill: soft, hint))
  set text(9pt)
  striped(
    ("Mark", "Name", "Type", "Seat") + measures,
    records.map(row),
    columns: (auto, 1fr, 1fr, auto) + (auto,) * measures.len(),
    align: (column, _) => if column > 3 { right } else { left },
  )
}

#let turn-track = {
  let first = calc.max(1, calc.min(kit.turn, kit.turns - most-turns + 1))
  set par(leading: 1mm)
  for turn in range(first, calc.min(kit.turns + 1, first + most-turns)) {
    let number = if turn < kit.turn { strike(text(fill: soft, str(turn))) } else { strong(str(turn)) }
    box(
      width: 7.6mm,
      height: 7.6mm,
      radius: 50%,
      fill: if turn < kit.turn { tint },
      stroke: if turn == kit.turn { 1.4pt + ink } else { hair },
      align(center + horizon, text(9pt, number)),
    )
    [ ]
  }
}

#let forces(handout) = grid(
  columns: (1fr, 14mm),
  column-gutter: 3mm,
  row-gutter: 3mm,
  ..kit.sides.map(side => {
    let name = text(fill: colour(side.id), sign(side.id) + strong(side.name))
    let score = align(center + horizon)[#handout.scores.at(side.id, default: none)]
    let force = text(9pt, kit.forces.at(side.id))
    (name + linebreak() + force, rect(width: 100%, height: 8mm, stroke: hair, score))
  }).flatten(),
)

// Whatever is left of the page, ruled to write on.
#let jottings = block(height: 1fr, width: 100%, layout(room => if room.height > 30mm {
  subhead[Notes]
  for _ in range(calc.floor(room.height / 8mm) - 1) {
    block(spacing: 0pt, width: 100%, height: 8mm, stroke: (bottom: hair))
  }
}))

#let cover(handout) = {
  place(bottom, float: true, clearance: 3mm, text(8.5pt, fill: soft)[
    #kit.book.credit This kit is unofficial: Full Steam made it, not the rules' author.
  ])
  caption(kit.book.title, size: 13pt)
  v(-1mm)
  masthead(handout.title, aside: emph(kit.status), size: 30pt, listed: false)
  prose(handout.briefing)
  let has-table = kit.sides != ()
  if has-table {
    table-map(handout.map)
    subhead[Turn]
    turn-track
  }
  block(above: 5mm, breakable: false, grid(
    columns: (1fr, 1fr),
    column-gutter: 8mm,
    subhead[In this kit] + text(9pt, outline(title: none)),
    if has-table { subhead([Forces], aside: caption[Score]) + forces(handout) },
  ))
  notes(handout)
  if has-table { deployment(handout.records) }
}

#let qr(rows, size) = {
  let cells = for (y, row) in rows.enumerate() {
    for (x, cell) in row.clusters().enumerate() {
      if cell == "1" { "M" + str(x + 4) + " " + str(y + 4) + "h1v1h-1z" }
    }
  }
  let across = str(rows.len() + 8)
  let open = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + across + " " + across + "'>"
  image(bytes(open + "<path d='" + cells + "'/></svg>"), format: "svg", width: size)
}

#let briefing(handout) = {
  let seats = if handout.seats != () [Seat: #handout.seats.join(", ") \ ]
  masthead(
    handout.title,
    before: sign(handout.side),
    fill: if handout.side == "" { ink } else { colour(handout.side) },
    aside: align(right, seats + emph(kit.status)),
  )
  let words = prose(handout.briefing) + notes(handout)
  if handout.code == () { words } else {
    let hint = text(8pt, fill: soft)[Scan to take this seat. Keep it to yourself.]
    let code = align(center, qr(handout.code, 34mm) + hint)
    grid(columns: (1fr, 36mm), column-gutter: 5mm, words, code)
  }
  table-map(handout.map)
  deployment(handout.records)
}
