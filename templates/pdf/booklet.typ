// An adventure for a reader with a pencil. Its text comes as trees of tags, and is never evaluated.
#import "parts.typ": faces, hair, safe
#import "crusaders.typ": crusaders
#import "gamebook.typ": gamebook

#let ornament = align(center, stack(
  dir: ltr, spacing: 2mm,
  move(dy: 0.9mm, line(length: 14mm, stroke: 0.5pt)), rotate(45deg, square(size: 1.8mm, fill: black)), move(dy: 0.9mm, line(length: 14mm, stroke: 0.5pt)),
))

#let draw(nodes) = nodes.map(node => {
  if type(node) == str { return safe(node) }
  let (tag, value, children) = node
  if tag == "table" {
    let rows = children.map(part => part.at(2)).join().map(row => row.at(2))
    let cells = rows.map(row => row.map(cell => draw((cell,))))
    return align(center, text(0.88em, table(
      columns: rows.first().len(), align: left, inset: (x: 1.6mm, y: 1mm),
      stroke: (_, y) => if y > 0 { (top: hair) }, table.header(..cells.first()), ..cells.slice(1).flatten(),
    )))
  }
  if tag in ("ul", "ol") {
    let items = children.map(item => draw(item.at(2)))
    return if tag == "ul" { list(..items) } else { enum(start: if value == "" { 1 } else { int(value) }, ..items) }
  }
  let body = draw(children)
  if tag == "p" and value in ("way", "foe") { block(above: 0.65em, below: 0.65em, inset: (left: 1em), par(justify: false, hanging-indent: 1em, body)) }
  else if tag == "p" { parbreak() + if value == "rule" { emph(body) } else { body } + parbreak() }
  else if tag in ("em", "span") { emph(body) }
  else if tag in ("strong", "th") { strong(body) }
  else if tag == "s" { strike(body) }
  else if tag == "a" { link(label(value.slice(1)), text(weight: "bold", style: "normal", body)) }
  else if tag == "br" { linebreak() }
  else if tag == "hr" { ornament }
  else if tag == "img" { block(width: 100%, align(center, layout(size => {
    let picture = image(bytes(faces.at(value)), format: "svg")
    let (width, height) = measure(picture)
    scale(calc.min(size.width / width, 95mm / height, 1) * 100%, reflow: true, picture)
  }))) }
  else if tag in ("h2", "h3") { block(sticky: true, above: 1.1em, below: 0.55em, strong(body)) }
  else if tag == "blockquote" { quote(block: true, body) }
  else if tag in ("div", "pre") { block(inset: (left: 0.8em, y: 0.2em), stroke: (left: hair), body) }
  else { body }
}).join(default: [])

#let title-page(doc) = {
  set par(justify: false)
  set text(hyphenate: false)
  v(1fr)
  align(center, {
    text(28pt, weight: "bold", safe(doc.name))
    v(2mm)
    ornament
    v(2mm)
    if doc.author != "" { par(text(14pt, safe(doc.author))) }
    emph(if doc.is_refereed [For the referee alone] else [An adventure for one reader])
    linebreak()
    smallcaps(doc.game)
  })
  v(2fr)
}

// The sheet is drawn for A4, and made to fit.
#let sheet(doc) = layout(size => {
  set text(10pt, hyphenate: false)
  set par(justify: false, leading: 0.5em, spacing: 0.8em)
  set block(spacing: 2.6mm)
  let (width, height) = (184mm, 268mm)
  let drawn = (crusaders: crusaders, gamebook: gamebook).at(doc.kind)(doc)
  let factor = calc.min(size.width / width, size.height / height)
  align(center, scale(factor * 100%, reflow: true, block(width: width, height: height, align(left, drawn))))
})

#let part(title) = heading(level: 1, title)

#let booklet(doc, paper) = {
  let across = if paper == "a5" { 1 } else { 2 }
  set page(paper: paper, margin: (x: 16mm, top: 15mm, bottom: 18mm))
  set text(10.5pt, hyphenate: true)
  set par(justify: true, leading: 0.55em, spacing: 0.85em)
  set block(spacing: 0.85em)
  show table: set par(justify: false)
  // A referee must tell at a glance what is read aloud.
  let quoted = if doc.is_refereed { (width: 100%, inset: 0.55em, fill: luma(232)) } else { (inset: (left: 0.8em, y: 0.2em), stroke: (left: hair)) }
  show quote: it => block(..quoted, it.body)
  show heading: set align(center)
  show heading.where(level: 1): set block(below: 1em)
  page(title-page(doc))
  if doc.introduction != () { page(margin: if across == 2 { (x: 35mm, y: 25mm) } else { (x: 16mm, y: 17mm) }, draw(doc.introduction)) }
  if not doc.is_refereed {
    page(columns: across, text(9.5pt, part[How to play] + draw(doc.rules)))
    page(margin: 10mm, sheet(doc.sheet))
  }
  // No page is numbered, so that “turn to 12” can mean only one thing.
  // A counter, since a query for each page's headings takes memory for every pair of them.
  let latest = counter("section")
  set page(columns: across, footer: text(8.5pt, smallcaps(safe(doc.name)) + h(1fr) + context [up to *#latest.get().first()*]))
  show heading.where(level: 2): set block(above: 1.7em, below: 0.7em)
  for (number, title, nodes) in doc.entries {
    let words = if title != "" { linebreak() + text(0.72em, weight: "regular", smallcaps(safe(title))) }
    [#heading(level: 2, [#latest.update(number)#number] + words)#label("s" + str(number))]
    draw(nodes)
  }
}

// A page for each, to be given out.
#let handouts(doc, paper) = for (title, nodes) in doc.entries {
  page(paper: paper, margin: 24mm, {
    set text(15pt)
    set par(leading: 0.7em, spacing: 1.1em)
    set block(spacing: 1.1em)
    align(center, text(24pt, weight: "bold", safe(title)))
    ornament
    draw(nodes)
  })
}
