"""A table's pages for export, import and reset."""

from base64 import b64decode, b64encode
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse

from haven.accounts import limits, receipts
from haven.downloads import download_parts
from rules.admin.scope import OwnRows, open_rulebook
from rules.engine.errors import RuleError
from rules.engine.words import listed
from rules.models import Rulebook
from rules.services import spreadsheets
from rules.services.catalogue import Table, tables_of
from rules.services.starters import add_starter_rows, reset_table
from rules.services.table_files import export_files, read_table
from rules.services.table_plan import Report
from rules.services.table_writer import write_lines

WRITERS = {"csv": spreadsheets.write_csv, "xlsx": spreadsheets.write_xlsx}


class ImportForm(forms.Form):
    file = forms.FileField(label="A CSV or xlsx file", required=False)
    whole = forms.BooleanField(required=False)
    previewed = forms.CharField(widget=forms.HiddenInput, required=False)

    def clean(self) -> None:
        """Put the file's bytes in `content`, from the upload or from the preview.

        The previewed file comes back in a hidden field, so that no server has to keep it.
        """
        data = self.cleaned_data
        if data.get("file"):
            data["content"] = data["file"].read(spreadsheets.MAX_BYTES + 1)
            return
        try:
            data["content"] = b64decode(data.get("previewed", ""))
        except ValueError:
            data["content"] = b""
        if not (data["content"] or self.errors):
            self.add_error("file", "Choose a file.")


class FilesAdmin(OwnRows):
    def get_urls(self) -> list[URLPattern]:
        views: dict[str, tuple[str, Any]] = {
            "export": ("export/<slug:slug>.<slug:kind>", self.export_table),
            "import": ("import/<slug:slug>/file/", self.import_table),
            "reset": ("reset/", self.reset_table),
            "top_up": ("starter-rows/", self.take_starter_rows),
        }
        own = [
            path(route, self.admin_site.admin_view(view), name=self.url_name(name))
            for name, (route, view) in views.items()
        ]
        return [*own, *super().get_urls()]

    def url_name(self, page: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{page}"

    def export_table(self, request: HttpRequest, slug: str, kind: str) -> HttpResponse:
        table, rulebook = self._table(slug), open_rulebook(request, self.model.GAME)
        limits.COSTLY.spend(request)
        if kind not in WRITERS:
            raise Http404
        parts = export_files(table, rulebook, WRITERS[kind])
        return download_parts(parts, f"{rulebook} {slug}", kind)

    @receipts.leaves_own_receipt
    def import_table(self, request: HttpRequest, slug: str) -> HttpResponse:
        table, rulebook = self._table(slug), open_rulebook(request, self.model.GAME)
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        context: dict[str, Any] = {"form": form, "table": table}
        if form.is_valid():
            limits.COSTLY.spend(request)
            data = form.cleaned_data
            try:
                lines, context["notes"] = read_table(table, data["content"])
                preview = bool(data["file"])
                report = write_lines(table, rulebook, lines, whole=data["whole"], preview=preview)
            except RuleError as error:
                form.add_error("file", f"{error} Nothing was changed.")
            else:
                if not preview:
                    # A repeat that comes before the receipt only writes the same rows again.
                    done = self._done(request, rulebook, _summary(report))
                    receipts.record(request, next_url=done["Location"])
                    return done
                context |= {"report": report, "previewed": b64encode(data["content"]).decode()}
        title = f"Import {table.model._meta.verbose_name_plural}"
        return self.page(request, "admin/import.html", title, rulebook, context)

    def reset_table(self, request: HttpRequest) -> HttpResponse:
        rulebook, fault = open_rulebook(request, self.model.GAME), ""
        if request.method == "POST":
            try:
                reset_table(self.model, rulebook)
                return self._done(request, rulebook, "The table is back to its starter values.")
            except RuleError as error:
                fault = f"{error} Reset that table first. Nothing was changed."
        title = f"Reset {self.opts.verbose_name_plural}"
        return self.page(request, "admin/reset.html", title, rulebook, {"fault": fault})

    def take_starter_rows(self, request: HttpRequest) -> HttpResponse:
        rulebook, fault = open_rulebook(request, self.model.GAME), ""
        if not tables_of(self.model)[0].takes_starter_rows:
            raise Http404
        if request.method == "POST":
            try:
                names = add_starter_rows(self.model, rulebook)
                report = f"Added {listed(names)}." if names else "It has them all already."
                return self._done(request, rulebook, report)
            except RuleError as error:
                fault = f"{error} Add to that table first. Nothing was changed."
        title = f"Add starter {self.opts.verbose_name_plural}"
        return self.page(request, "admin/starter_rows.html", title, rulebook, {"fault": fault})

    def page(
        self, request: HttpRequest, template: str, title: str, rulebook: Rulebook, more: Any
    ) -> HttpResponse:
        own = {"title": title, "subtitle": rulebook.name, "opts": self.opts, "rulebook": rulebook}
        return render(request, template, self.admin_site.each_context(request) | own | more)

    def _table(self, slug: str) -> Table:
        for table in tables_of(self.model):
            if table.slug == slug:
                return table
        raise Http404

    def _done(self, request: HttpRequest, rulebook: Rulebook, message: str) -> HttpResponse:
        self.message_user(request, message)
        return redirect(f"{reverse('admin:' + self.url_name('changelist'))}?rulebook={rulebook.pk}")


def _summary(report: Report) -> str:
    counts = f"{len(report.added)} added, {len(report.changed)} changed"
    return f"Imported: {counts}, {len(report.removed)} taken out, {report.unchanged} unchanged."
