// The game's own boxes (C12): who the character is, with Faith's slot; attributes; combat statistics.
#import "parts.typ": *

#let who(doc) = beside(
  columns: (23.2mm, 1fr, 24mm),
  face(doc.face, 23.2mm),
  frame(stroke: 1.6pt, {
    grid(
      columns: (4fr, 1.2fr, 2fr), column-gutter: 3mm, align: bottom,
      strong(field("Name", doc.name, size: 16pt)), field("Gender", doc.gender, narrow: true), field("Player", doc.player),
    )
    fields(doc.facts, (2fr, 2fr, 2fr, 1fr, 1.5fr))
  }),
  frame(stroke: 1.6pt, radius: (top: 9mm), height: 23.2mm, align(center + horizon, {
    title[Faith]
    block(height: 6mm, spacing: 2mm, text(20pt, str(doc.faith)))
    label(safe(doc.faith_level))
  })),
)

#let attacks(doc) = ledger(
  "Attacks",
  (3fr, 2fr, 1.9fr, 4.2fr),
  head: ("Weapon", "To hit", "Damage", "Ammunition"),
  doc.attacks.map(attack => (
    attack.name, strong(attack.to_hit), strong(attack.damage),
    if attack.ammunition == "" { "" } else [
      #ticks(attack.shots, most: 60, size: 2.6mm) #label[#safe(attack.ammunition) ×#attack.shots]
    ],
  )),
  spare: calc.max(1, 3 - doc.attacks.len()),
)

#let crusaders(doc) = {
  let valued(rows) = rows.map(((name, remark, value)) => (named(name, remark), strong(value)))
  who(doc)
  beside(
    ledger("Attributes", (1fr, 16mm, 22mm), valued(doc.attributes).map(row => row + ("",))),
    ledger("Skills", (1fr, 16mm), valued(doc.skills), spare: calc.max(0, 7 - doc.skills.len())),
  )
  frame(breakable: false, {
    title[Combat statistics]
    grid(
      columns: (1fr,) * doc.statistics.len(), column-gutter: 3mm, align: center,
      ..doc.statistics.map(((name, value)) => field(name, value, size: 13pt)),
    )
    [#title[Hit Points] #h(2mm) #ticks(doc.boxes, used: doc.wounds) #label(safe(doc.state))]
  })
  beside(
    columns: (2.2fr, 1fr),
    attacks(doc),
    ledger("Armour", (1fr, 8mm), valued(doc.armour), spare: calc.max(0, 3 - doc.armour.len())),
  )
  beside(
    ledger("Spiritual gifts", (1fr, 11mm), valued(doc.gifts), spare: calc.max(0, 3 - doc.gifts.len())),
    if doc.traits == () { ledger("Racial traits", (1fr,), (), spare: 3) } else {
      ledger("Racial traits", (1fr,), (text(9pt, doc.traits.map(trait => named(..trait)).join(" • ")),))
    },
  )
  possessions("Gear", doc, 3, 5, [#label(doc.load) #h(4mm) #purse(doc)])
  notes(doc, lead: fields(doc.size_and_speech, (1fr, 1fr, 6fr)))
}
