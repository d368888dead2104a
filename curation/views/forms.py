from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from pipeline import limits
from pipeline.corpus.readers.archives import TOO_LARGE, File
from pipeline.errors import UserError
from pipeline.proposal import Method, Recovery, Relation, Settings


@contextmanager
def refusals_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """Put an action's refusal on the form, which keeps what the user typed."""
    try:
        yield
    except UserError as error:
        form.add_error(None, str(error))


def uploaded(file: UploadedFile) -> File:
    if (file.size or 0) > limits.FILE_BYTES:
        raise UserError(f"{file.name} {TOO_LARGE}")
    return File(file.name or "", file.read())


class Form(forms.Form):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.label_suffix = ""


class ProjectForm(Form):
    title = forms.CharField(max_length=200, widget=forms.TextInput({"autofocus": True}))
    description = forms.CharField(max_length=2000, required=False, widget=forms.Textarea({"rows": 2}))
    base_iri = forms.CharField(
        label="Base IRI",
        required=False,
        help_text="Each concept's permanent identifier starts with this. Use an address that you control, such as "
        "https://vocab.example.org/animals/. Left empty, it is a placeholder. It can't change after the first run or "
        "import.",
    )
    licence = forms.CharField(max_length=500, required=False, help_text="A name or a link, written into exports.")
    language = forms.CharField(
        label="Main language",
        initial="en",
        max_length=35,
        required=False,
        help_text="A code such as en or de. Learning from documents needs en. Any concept can also have labels in "
        "other languages.",
    )


class PasteForm(Form):
    name = forms.CharField(max_length=200, initial="Pasted text")
    text = forms.CharField(widget=forms.Textarea({"rows": 8}))


class TermsForm(Form):
    lines = forms.CharField(label="One on each line", required=False, widget=forms.Textarea({"rows": 3}))
    file = forms.FileField(label="Or from a file (text, CSV, TSV or XLSX)", required=False)


class AddTermsForm(TermsForm):
    only = forms.BooleanField(label="Use only my terms, and none found in the documents", required=False)


class RunForm(Form):
    relation = forms.ChoiceField(
        label="What to learn",
        initial=Settings.relation,
        required=False,
        choices=[(Relation.IS_A, "Kinds (is-a)"), (Relation.PART_OF, "Parts (part-of), kept apart from the kinds")],
    )
    method = forms.ChoiceField(
        initial=Settings.method,
        required=False,
        choices=[
            (Method.COMBINED, "Combined: weighs all evidence"),
            (Method.ONTOLEARN, "OntoLearn: definitions only"),
            (Method.METRIC, "Metric: inserts terms by learned distances"),
        ],
    )
    recovery = forms.ChoiceField(
        label="Second broader concepts",
        initial=Settings.recovery,
        required=False,
        choices=[
            (Recovery.TREE, "None: a tree (TREE)"),
            (Recovery.NEAR, "Yes; for OntoLearn, one to three levels apart (DAG[1,3])"),
            (Recovery.ANY, "Yes, at any distance (DAG[0,99])"),
        ],
    )
    term_count = forms.IntegerField(
        label="Terms to take from the documents",
        min_value=1,
        max_value=limits.GIVEN_TERMS,
        required=False,
        help_text="Leave it empty to suit the size of the corpus.",
    )
    domain_threshold = forms.FloatField(
        label="OntoLearn: domain filter (θ)",
        initial=Settings.domain_threshold,
        min_value=0,
        max_value=1,
        required=False,
        help_text="The share of a definition's nouns that must belong to the domain.",
    )
    iterations = forms.IntegerField(
        label="OntoLearn: rounds of following definitions upwards (K)",
        initial=Settings.iterations,
        min_value=1,
        max_value=limits.ITERATIONS,
        required=False,
    )


class ImportForm(Form):
    file = forms.FileField(label="Vocabulary file")
    use = forms.ChoiceField(
        label="Use it as",
        initial="backbone",
        required=False,
        widget=forms.RadioSelect,
        choices=[
            ("backbone", "The backbone: its concepts join the taxonomy, and runs grow it"),
            ("reference", "A reference: its definitions and edges only count as evidence"),
        ],
    )
    context = forms.FileField(label="JSON-LD context, if the file names a remote one", required=False)


class ReleaseForm(Form):
    name = forms.CharField(max_length=100, help_text="Such as 1.0", widget=forms.TextInput({"autofocus": True}))
    notes = forms.CharField(required=False, widget=forms.Textarea({"rows": 2}))
