from typing import Any

from django import forms
from django.template.defaultfilters import pluralize
from django.utils.crypto import get_random_string

from curation.models import Project, Strata, User
from curation.permissions import is_blind
from curation.queries.entailment import learned_pivots
from curation.queries.runs import finished_runs
from curation.views.forms import Form
from pipeline import limits
from pipeline.entailment.learning import MOST_TEMPLATES

_GUIDELINES = (
    "Answer correct if every member of the first concept is, by its nature, a member of the second, even if a more "
    "specific concept would fit better. Answer incorrect if it is a part, a synonym or merely related, or if either "
    "phrase is not a term. Answer unsure only if you can't tell."
)
_TEMPLATE_GUIDELINES = (
    "X stands for the same thing in both statements, and so does Y. Think of an ordinary case in your field. "
    "If a reader of one statement could take the other for true, choose correct; one direction is enough. If you can "
    "think of no such case, choose incorrect. Keep no evaluation for a card that you can't decide."
)


class GuidelinesForm(Form):
    guidelines = forms.CharField(
        max_length=limits.GUIDELINES_CHARACTERS, required=False, widget=forms.Textarea({"rows": 5}), initial=_GUIDELINES
    )


class StudyForm(GuidelinesForm):
    title = forms.CharField(max_length=200, help_text="Annotators see it, so let it give nothing away.")
    runs: Any = forms.ModelMultipleChoiceField(None, widget=forms.CheckboxSelectMultiple, label="Runs to sample")
    size = forms.IntegerField(label="Edges from each run", min_value=1, max_value=limits.SAMPLE_SIZE, initial=300)
    strata = forms.ChoiceField(label="Stratify by", choices=Strata.choices)
    seed = forms.IntegerField(min_value=0, max_value=limits.SEED, help_text="The same seed draws the same sample.")
    annotators: Any = forms.ModelMultipleChoiceField(None, widget=forms.CheckboxSelectMultiple)
    judges_per_item = forms.IntegerField(label="Judges for each edge", min_value=1, max_value=limits.JUDGES_PER_ITEM)
    pilot_size = forms.IntegerField(
        label="Edges in a pilot",
        min_value=0,
        max_value=limits.PILOT_SIZE,
        initial=0,
        help_text="Everyone judges these first, to try the guidelines. They stay out of the figures.",
    )
    shows_quotations = forms.BooleanField(
        label="Show a definition or sentence with each edge", required=False, initial=True
    )

    def __init__(self, project: Project, *arguments: Any) -> None:
        memberships = {each.user_id: each for each in project.memberships.all()}
        blind = [user for user, each in memberships.items() if is_blind(each)]
        initial = {
            "runs": [project.run_id],
            "annotators": blind,
            "judges_per_item": min(len(blind), 3) or 1,
            "seed": int(get_random_string(4, "123456789")),
        }
        super().__init__(*arguments, initial=initial)
        self.offer_sources(project)
        annotators: Any = self.fields["annotators"]
        annotators.queryset = User.objects.filter(pk__in=list(memberships)).order_by("username")
        annotators.label_from_instance = lambda user: user.username + ("" if user.pk in blind else " (not blind)")

    def offer_sources(self, project: Project) -> None:
        runs: Any = self.fields["runs"]
        runs.queryset = finished_runs(project)
        runs.label_from_instance = lambda run: (
            f"Run {run.number}: {run.candidates.filter(chosen__in=[True]).count():,} edges"
        )


class TemplateStudyForm(StudyForm):
    runs = strata = None  # type: ignore[assignment]
    pivots: Any = forms.ModelMultipleChoiceField(None, widget=forms.CheckboxSelectMultiple, label="Verbs to sample")

    def offer_sources(self, project: Project) -> None:
        pivots: Any = self.fields["pivots"]
        pivots.queryset = learned_pivots(project)
        pivots.label_from_instance = lambda pivot: f"{pivot.wording}: {pivot.found} template{pluralize(pivot.found)}"
        self.initial.update(pivots=list(pivots.queryset), size=MOST_TEMPLATES, guidelines=_TEMPLATE_GUIDELINES)
        for field in self.fields.values():
            label = str(field.label or "").replace("Edge", "Template").replace("edge", "template")
            field.label = label.replace("run", "verb").replace("definition or ", "") or None
