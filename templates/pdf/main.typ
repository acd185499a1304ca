// The page frame. `job` is data from haven/pdf.py, and is never evaluated.
#import "parts.typ": safe
#import "booklet.typ": booklet, handouts
#import "crusaders.typ": crusaders
#import "gamebook.typ": gamebook
#import "encounters.typ": encounters
#import "reference.typ": reference

#let job = json(bytes(sys.inputs.job))
#let layouts = (crusaders: crusaders, gamebook: gamebook, encounters: encounters, reference: reference)

#set document(title: job.title)
#set text(font: "Libertinus Serif", size: 10pt, lang: "en", ligatures: false, hyphenate: false)
#set par(leading: 0.5em, spacing: 0.8em)
#set block(spacing: 2.6mm)

#for doc in job.documents {
  if doc.kind in ("booklet", "handouts") {
    (booklet: booklet, handouts: handouts).at(doc.kind)(doc, job.paper)
    continue
  }
  page(
    paper: job.paper,
    margin: (x: 13mm, top: 12mm, bottom: 17mm),
    footer-descent: 2.5mm,
    footer: text(7pt, grid(
      columns: (1fr, auto),
      column-gutter: 4mm,
      doc.credit,
      [#box(safe(doc.footer)) #h(2mm) #context here().page()],
    )),
    layouts.at(doc.kind)(doc),
  )
}
