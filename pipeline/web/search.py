"""Finding the page that gives a term's sense in the domain."""

from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import replace
from itertools import chain

from pipeline.corpus.corpus import Corpus, analyse_corpus
from pipeline.corpus.documents import Document
from pipeline.corpus.mentions import TermFinder
from pipeline.corpus.readers.characters import one_line
from pipeline.corpus.sentences import Sentence
from pipeline.evidence.definitions import Definition, find_definitions
from pipeline.evidence.lattices import shipped_model
from pipeline.start import Start
from pipeline.terms.keys import term_key
from pipeline.web.senses import Domain
from pipeline.web.wiki import Page, Wiki

LEAD_CHARACTERS = 1500
_OTHER_SENSES = 6


class Search:
    """`seen` has the name of every page weighed, `used` the leads that got in, and `defined` their definitions."""

    def __init__(self, wiki: Wiki, withdrawn: Set[str], start: Start, domain: Domain) -> None:
        self._wiki, self._withdrawn, self._start, self._domain = wiki, withdrawn, start, domain
        self._documents = list(start.corpus.documents)
        self._own = {each.credit.name for each in self._documents if each.credit}
        self.seen: set[str] = set()
        self.used: dict[str, list[Sentence]] = {}
        self.defined: dict[str, Definition] = {}

    def widened(self) -> Start:
        """The start with the leads so far, and with whatever else they define."""
        start, sentences = self._start, list(chain.from_iterable(self.used.values()))
        leads = Corpus(list(self._documents), sentences, start.corpus.model)
        found = find_definitions(leads, TermFinder(start.terms, {}), {}, shipped_model())
        definitions = {(each.key, *each.sentence.words): each for each in (*found, *self.defined.values())}
        for each in start.definitions:
            definitions.pop((each.key, *each.sentence.words), None)
        return replace(
            start,
            corpus=replace(leads, sentences=[*start.corpus.sentences, *sentences]),
            definitions=[*start.definitions, *definitions.values()],
        )

    def add(self, labels: Mapping[str, str]) -> None:
        pages = self._pages(labels)
        unsettled = self._weigh({key: [page] for key, page in pages.items()})
        self._weigh(self._other_senses({key: (labels[key], pages[key]) for key in unsettled}))

    def _pages(self, labels: Mapping[str, str]) -> dict[str, Page]:
        """Titles heed case after the first letter, and not every wiki redirects "Barn owl" to "Barn Owl"."""
        pages: dict[str, Page] = {}
        for spelled in (str, str.lower, _title_case):
            titles = {key: _first_capital(spelled(label)) for key, label in labels.items() if key not in pages}
            titles = {k: title for k, title in titles.items() if spelled is str or title != _first_capital(labels[k])}
            found = self._wiki.leads(titles.values())
            pages |= {key: found[title] for key, title in titles.items() if title in found}
        return pages

    def _other_senses(self, unsettled: Mapping[str, tuple[str, Page]]) -> dict[str, list[Page]]:
        """Of those that the term's disambiguation page lists, the likeliest few that are titled "Term (something)"."""
        listings = {
            key: page.credit.title if page.lists_senses else f"{_first_capital(label)} (disambiguation)"
            for key, (label, page) in unsettled.items()
        }
        links = self._wiki.links(listings.values())
        senses = {}
        for key, listing in listings.items():
            titles = [each for each in links.get(listing, ()) if " (" in each and term_key(each.split(" (")[0]) == key]
            senses[key] = sorted(titles, key=self._domain.fit, reverse=True)[:_OTHER_SENSES]
        found = self._wiki.leads(chain.from_iterable(senses.values()))
        return {key: [found[title] for title in titles if title in found] for key, titles in senses.items()}

    def _weigh(self, offered: Mapping[str, list[Page]]) -> list[str]:
        """Take each term's best page, and give the terms that have none. A project's own article needs no taking."""
        offered = {key: pages for key, pages in offered.items() if all(e.credit.name not in self._own for e in pages)}
        documents = {
            page.credit.name: _lead_document(page)
            for page in chain.from_iterable(offered.values())
            if not page.lists_senses and page.credit.name not in self._withdrawn
        }
        self.seen |= documents.keys()
        corpus = analyse_corpus(list(documents.values()), self._start.corpus.model)
        leads, in_order = defaultdict(list), list(documents)
        for sentence in corpus.sentences:
            leads[in_order[sentence.document]].append(sentence)
        unsettled = []
        for key, pages in offered.items():
            names = [page.credit.name for page in pages if page.credit.name in leads]
            senses = [(sense, name) for name in names if (sense := self._domain.sense(key, leads[name], corpus))]
            if senses:
                sense, name = max(senses, key=lambda each: (bool(each[0].definition), each[0].weight))
                self._take(name, documents[name], leads[name], sense.definition)
            else:
                unsettled.append(key)
        return unsettled

    def _take(self, name: str, document: Document, lead: list[Sentence], definition: Definition | None) -> None:
        """Two terms may lead to one page."""
        if name not in self.used:
            self.used[name] = [replace(each, document=len(self._documents)) for each in lead]
            self._documents.append(document)
        if definition:
            place = next(place for place, each in enumerate(lead) if each is definition.sentence)
            self.defined[definition.key] = replace(definition, sentence=self.used[name][place])


def _lead_document(page: Page) -> Document:
    text = "\n".join(filter(None, map(one_line, page.text.split("\n"))))
    if len(text) > LEAD_CHARACTERS:
        text = text[: max(text.rfind(end, 0, LEAD_CHARACTERS) for end in (". ", ".\n")) + 1 or LEAD_CHARACTERS]
    return Document(page.credit.name, f"{page.credit.subject}\n{text}", is_reference=True, credit=page.credit)


def _first_capital(label: str) -> str:
    return label[:1].upper() + label[1:]


def _title_case(label: str) -> str:
    return " ".join(map(_first_capital, label.split()))
