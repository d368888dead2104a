"""A run's look-up, which lasts only as long as the owner's leave does."""

from dataclasses import replace

from curation.models import Run
from curation.queries.web import is_on, page_names, site_wiki, wiki_host
from pipeline.progress import Progress, Stage
from pipeline.proposal import Settings
from pipeline.start import Start
from pipeline.web.lookup import look_up


class _TurnedOff(Exception):
    pass


def look_up_for(run: Run, start: Start, settings: Settings, progress: Progress) -> Start:
    if not run.wiki:
        return start
    reached = 0.0

    def report(stage: Stage, done: float) -> None:
        nonlocal reached
        reached = done
        progress(stage, done)
        if run.wiki != wiki_host() or not is_on(run.project):
            raise _TurnedOff

    withdrawn = page_names(run.project.documents.filter(withdrawn=True))
    try:
        with site_wiki(lambda: report(Stage.WEB, reached)) as wiki:
            widened = look_up(wiki, withdrawn, start, settings, report)
        report(Stage.WEB, 1)
    except _TurnedOff:
        return replace(start, warning="Definitions from the Web were turned off after this run began, so it used none.")
    return widened
