"""Opens one of admin's forms and sends it as a browser would."""

from tests.crawler import forms_in


def admin_form(visitor, url):
    """Every field of the page's main form, as it stands."""
    forms = forms_in(visitor.get(url).content)
    return max((form["data"] for form in forms), key=len)


def change_url(row):
    return f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/change/"


def edit_row(visitor, row, changes):
    url = change_url(row)
    return visitor.post(url, admin_form(visitor, url) | changes)
