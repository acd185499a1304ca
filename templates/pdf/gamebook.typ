// An adventure sheet: initial and current scores, gear, meals and boxes for encounters.
#import "parts.typ": *

#let score((name, initial, current)) = frame(height: 29mm, {
  align(center, title(name))
  grid(
    columns: (1fr, 2fr), rows: 19mm, inset: 1mm, stroke: (x, _) => if x > 0 { (left: hair) },
    label[Initial] + block(text(18pt, weight: "bold", str(initial))),
    label[Current] + block(text(13pt, str(current))),
  )
})

#let encounter = frame(height: 25mm, {
  field("Foe", "", size: 8pt)
  grid(columns: (1fr, 1fr, 1.6fr), ..("Skill", "Damage", "Life Points").map(label))
})

#let gamebook(doc) = {
  frame(stroke: 1.6pt, grid(
    columns: (16mm, 3fr, 1.5fr, 2.5fr, 1fr), column-gutter: 3mm, align: bottom,
    face(doc.face, 16mm),
    strong(field("Hero", doc.name, size: 16pt)), ..doc.facts.map(pair => field(..pair)),
  ))
  beside(columns: (1fr,) * 4, ..doc.scores.map(score))
  frame(grid(
    columns: (auto, 1fr), gutter: 3mm, align: horizon,
    title[Life Points], [#ticks(doc.boxes, used: doc.wounds, size: 4.4mm) #label(safe(doc.state))],
    title[Meals], [#ticks(doc.meal_boxes, size: 4.4mm) #label(doc.meals)],
  ))
  frame(breakable: false, {
    title[In a fight]
    fields(doc.fighting, (1.6fr, 0.7fr, 1.7fr, 1.7fr, 0.9fr, 1fr))
  })
  possessions("Gear", doc, 2, 8, purse(doc))
  block(breakable: false, {
    title[Encounters]
    grid(columns: (1fr,) * 3, gutter: 2.6mm, ..(encounter,) * 6)
  })
  notes(doc)
}
