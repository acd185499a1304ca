// The referee's sheets: each foe's numbers, with boxes for its wounds.
#import "parts.typ": *

#let encounters(doc) = {
  text(16pt, weight: "bold", safe(doc.name))
  if doc.encounters == () { par[No encounter has been prepared.] }
  for encounter in doc.encounters {
    let foes = encounter.foes.map(foe => (
      grid(columns: 2, column-gutter: 1.5mm, align: horizon, face(foe.face, 7mm), strong(safe(foe.name))),
      text(9pt, safe(foe.facts)), [#ticks(foe.life) #h(1fr) *#foe.life*],
    ))
    let remarks = encounter.remarks.map(remark => table.cell(colspan: 3, text(9pt, safe(remark))))
    block(breakable: foes.len() + remarks.len() > 6 or encounter.foes.any(foe => foe.life > 45), ledger(
      safe(encounter.name), (1.5fr, 2.6fr, 2.6fr), foes + remarks, spare: 1, aside: label(encounter.aside),
    ))
  }
}
