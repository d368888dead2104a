"""What the endpoints of term roles take and give."""

from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    FloatField,
    IntegerField,
    Serializer,
    ValidationError,
)

from curation.api.fields import Limit, Line, Share, WholeFile
from curation.formats.roles import MEDIA_TYPES
from curation.models import Reach, Relation
from pipeline import limits
from pipeline.roles.findings import nearest_radius
from pipeline.roles.regions import LARGEST_RADIUS, RADIUS, RADIUS_STEP, Region
from pipeline.roles.units import Unit

ROLES = [each.label for each in Region]
_ROLE_HELP = f"One of: {', '.join(ROLES)}."


class NewRoleAnalysis(Serializer):
    reach = ChoiceField(Reach.choices, default=Reach.MENTION.value)
    file = WholeFile(
        limits.FILE_BYTES,
        required=False,
        help_text="The table of document and category. By default, the last one given.",
    )
    in_taxonomy = BooleanField(default=False, help_text="Whether the categories name the project's concepts.")
    relation = ChoiceField(Relation.choices, default=Relation.IS_A.value)
    unit = ChoiceField([(each.value, each.title()) for each in Unit], default=Unit.AUTOMATIC.value)


class AtRadius(Serializer):
    radius = Share(
        default=RADIUS, help_text=f"Of the neutral region: up to {LARGEST_RADIUS}, in steps of {RADIUS_STEP}."
    )

    def validate_radius(self, radius: float) -> float:
        if radius > LARGEST_RADIUS:
            raise ValidationError(f"It can be at most {LARGEST_RADIUS}.")
        return nearest_radius(radius)


class TermsWanted(AtRadius):
    node = CharField(help_text="As the findings give it.")
    role = ChoiceField(ROLES, required=False)
    limit = Limit()


class FeaturesWanted(AtRadius):
    node = CharField(required=False)
    format = ChoiceField(list(MEDIA_TYPES), default="csv")


class StruckByName(Serializer):
    term = Line(source="label", max_length=limits.TERM_CHARACTERS)
    struck = BooleanField()


class ComparedNode(Serializer):
    node = CharField(help_text="A category's path, or “>” and a concept's id.")
    path = CharField()
    size = IntegerField(help_text="Its documents or passages.")


class RoleTransition(Serializer):
    role = CharField(source="start.label", help_text=_ROLE_HELP)
    role_above = CharField(source="end.label")
    count = IntegerField()


class AlikeSiblings(Serializer):
    first = CharField()
    second = CharField()
    shared = IntegerField(help_text="Documents or passages in both.")
    delta = FloatField(help_text="The largest that any term has between the two.")


class RoleSurvey(Serializer):
    unit = CharField(help_text="“documents” or “passages”.")
    nodes = ComparedNode(many=True)
    transitions = RoleTransition(many=True)
    alike = AlikeSiblings(many=True)


class TermRole(Serializer):
    term = CharField(source="label")
    inside = IntegerField(help_text="The node's documents that have it.")
    outside = IntegerField(help_text="Its siblings' documents that have it.")
    phi = FloatField()
    delta = FloatField()
    role = CharField(source="region.label", help_text=_ROLE_HELP)


class NodeTerms(Serializer):
    size = IntegerField(help_text="The node's documents or passages.")
    others = IntegerField(help_text="Its siblings'.")
    shared = IntegerField(help_text="Those on both sides.")
    count = IntegerField(help_text="The terms before `limit` applies.")
    terms = TermRole(many=True)
