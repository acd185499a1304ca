// What every sheet is drawn from: thin black rules, no fills, and room for a pencil.
#let edge = 0.8pt + black
#let hair = 0.35pt + luma(110)
#let pencil = 5.6mm
#let faces = json(bytes(sys.inputs.faces))

// Lets a very long word break, where it would run out of its box.
#let long-word = regex("\\S{16,}")
#let middling-word = regex("\\S{9,}")
#let safe(value, word: long-word) = {
  str(value).replace(word, word => word.text.clusters().chunks(4).map(array.join).join("\u{200b}"))
}

// A portrait or an emblem, by its number. A blank sheet has a box to draw one in.
#let face(number, size) = if number == none { rect(width: size, height: size, stroke: hair) } else {
  box(radius: size / 10, clip: true, image(bytes(faces.at(number)), format: "svg", width: size))
}

#let label(words) = text(7.5pt, words)
#let title(words) = text(11pt, weight: "bold", words)
#let frame(body, ..options) = block(width: 100%, stroke: edge, inset: 2mm, ..options, body)
#let beside(..parts, columns: (1fr, 1fr)) = grid(columns: columns, column-gutter: 2.6mm, ..parts)

// A line to write on, with what it is for beneath it.
#let field(name, value, size: 11pt, narrow: false) = {
  block(width: 100%, stroke: (bottom: hair), inset: (y: 1.2mm), below: 1mm, text(size, safe(value, word: if narrow { middling-word } else { long-word }) + "\u{a0}"))
  label(name)
}

#let fields(pairs, columns) = grid(
  columns: columns, column-gutter: 3mm, align: bottom, ..pairs.map(pair => field(..pair)),
)

// Boxes in fives. Those that are `used` are crossed off. Past `most`, a pencilled number serves better.
#let ticks(count, used: 0, most: 120, size: 3.6mm) = if 0 < count and count <= most {
  for first in range(0, count, step: 5) {
    let strokes = ()
    for place in range(calc.min(5, count - first)) {
      let (left, right) = (place * size, (place + 1) * size)
      strokes += (
        curve.move((left, 0mm)), curve.line((right, 0mm)), curve.line((right, size)),
        curve.line((left, size)), curve.close(),
      )
      if first + place >= count - used { strokes += (curve.move((left, size)), curve.line((right, 0mm))) }
    }
    box(baseline: 0.5mm, curve(stroke: 0.5pt, ..strokes))
    h(1.3mm, weak: true)
  }
}

#let blank-row = block(height: pencil - 2.7mm)

// A ruled table that flows over pages under its heading, with `spare` empty rows.
#let ledger(heading, columns, rows, head: (), spare: 0, aside: none, inset: 1.35mm) = {
  let count = columns.len()
  let top = if head == () { 1 } else { 2 }
  frame(inset: (x: 2mm, y: 0.6mm), table(
    columns: columns,
    inset: (x: 0.8mm, y: inset),
    stroke: (_, y) => if y >= top { (top: hair) },
    table.header(
      table.cell(colspan: count, title(heading) + h(1fr) + aside),
      ..head.map(name => table.cell(inset: (y: 0.8mm), label(name))),
    ),
    ..rows.flatten().map(cell => if type(cell) == content { cell } else { safe(cell) }),
    ..(table.cell(colspan: count, blank-row),) * spare,
  ))
}

#let named(name, remark) = safe(name) + if remark != "" { " " + text(8pt, safe(remark)) }

// Notes, then ruled lines down to the foot of the page.
#let notes(doc, lead: none) = {
  table(
    columns: 1fr,
    stroke: none,
    inset: (x: 0mm, y: 1.2mm),
    table.header(title[Notes]),
    ..if lead != none { (lead,) },
    ..doc.notes.map(safe),
  )
  block(height: 1fr, width: 100%, above: 0mm, layout(size => {
    for row in range(int(size.height / 7mm)) { place(dy: (row + 1) * 7mm, line(length: 100%, stroke: hair)) }
  }))
}

// Possessions in several columns, and empty rows to make up `rows`.
#let possessions(heading, doc, across, rows, aside) = {
  let cells = doc.possessions.map(each => named(..each))
  let filled = calc.ceil(cells.len() / across)
  cells += ("",) * (filled * across - cells.len())
  ledger(heading, (1fr,) * across, cells, spare: calc.max(1, rows - filled), aside: aside)
}

#let purse(doc) = [Money #box(width: 34mm, stroke: (bottom: hair), outset: (bottom: 1mm))[*¥#doc.money*] #label(doc.coin)]
