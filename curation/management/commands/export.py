from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from curation.formats.registry import FORMATS
from curation.management.base import TaxoappCommand, output_format, write
from curation.management.upgrading import migrate
from curation.models import Project
from curation.queries.releases import release_named, vocabulary_of
from curation.queries.vocabulary import Scope, draft
from pipeline.errors import UserError


class Command(TaxoappCommand):
    help = "Write a project's taxonomy to a file: a release, or everything that is not rejected."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("project", metavar="PROJECT", help="its title, or the number in its address")
        parser.add_argument("--output", required=True, type=Path, metavar="F", help=f".{', .'.join(FORMATS)}")
        which = parser.add_mutually_exclusive_group()
        which.add_argument("--accepted", action="store_true", help="accepted edges only")
        which.add_argument("--release", metavar="NAME", help="a release, in place of the draft")
        parser.add_argument("--no-quotations", action="store_true", help="leave out the documents' sentences")

    def handle(self, *, project: str, output: Path, accepted: bool, release: str | None, **options: Any) -> None:
        extension = output_format(output, FORMATS)
        migrate()
        found = _named(project)
        vocabulary = (
            vocabulary_of(release_named(found, release))
            if release
            else draft(found, Scope.ACCEPTED if accepted else Scope.LIVE)
        )
        if options["no_quotations"]:
            vocabulary = vocabulary.without_quotations()
        if not vocabulary.concepts:
            raise UserError(f"The project “{project}” has {'no accepted edges' if accepted else 'no taxonomy'} yet.")
        write(output, FORMATS[extension].write(vocabulary))
        self.tell(f"Wrote {vocabulary.extent} to {output}")


def _named(name: str) -> Project:
    projects = list(Project.objects.filter(deleted=None).order_by("pk"))
    found = [each for each in projects if each.title.casefold() == name.strip().casefold()]
    found = found or [each for each in projects if str(each.pk) == name]
    if len(found) > 1:
        raise UserError(f"Several projects are named “{name}”. Give a number: {', '.join(str(p.pk) for p in found)}.")
    if not found:
        titles = ", ".join(f"“{each.title}”" for each in projects[:20]) or "none"
        raise UserError(f"There is no project named “{name}”. The projects are: {titles}.")
    return found[0]
