// The campaign on a leaf: its rules in brief, its house rules and its tables.
#import "parts.typ": *

#let cell(each) = if each.origin == "game" { strong(safe(each.text)) } else {
  safe(each.text + if each.origin == "house" { "†" })
}

#let stretched(widths) = if widths.all(width => width == auto) { (1fr, ..widths.slice(1)) } else { widths }

// Columns of numbers take what they need, and columns of words share the rest.
#let widths(chart) = stretched(range(chart.head.len()).map(place => {
  let longest = calc.max(0, ..chart.rows.map(row => row.at(place).text.len()))
  if longest > 16 { calc.sqrt(longest) * 1fr } else { auto }
}))

#let chart(chart) = block(above: 3.5mm, breakable: chart.rows.len() > 18, table(
  columns: widths(chart),
  inset: (x: 1.4mm, y: 1mm),
  stroke: (_, y) => if y > 1 { (top: hair) } else if y == 1 { (top: edge) },
  table.header(table.cell(colspan: chart.head.len(), title(chart.title)), ..chart.head.map(label)),
  ..chart.rows.flatten().map(cell),
))

#let reference(doc) = {
  set text(9.2pt)
  block(text(16pt, weight: "bold", safe(doc.name)) + h(1fr) + doc.aside)
  columns(2, gutter: 6mm, {
    frame({
      title[At this table]
      list(..doc.house_rules.map(safe))
    })
    for (name, brief) in doc.briefs { par[*#name.* #brief] }
    label[In the tables, bold is the game's own and † is a house rule. The rest are Haven's stand-ins.]
    doc.charts.map(chart).join()
  })
}
