from curation.formats.reading import Options, read_vocabulary
from curation.formats.vocabulary import Vocabulary
from pipeline.corpus.readers.archives import File

BASE = "https://example.org/v/"
PREFIXES = """@prefix : <https://old.test/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix dct: <http://purl.org/dc/terms/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
RICH = f"""{PREFIXES}
:s a skos:ConceptScheme ; dct:title "Old"@en .
:animal a skos:Concept ; skos:prefLabel "animal"@en ; skos:topConceptOf :s ; skos:narrower :dog , :mole .
:dog a skos:Concept , :Pet ; skos:prefLabel "dog"@en , "Hund"@de ; skos:altLabel "hound"@en ; skos:inScheme :s ;
  skos:definition "A canid."@en ; skos:scopeNote "Tame ones."@en ; skos:example "Laika"@en ; skos:related :mole ;
  skos:exactMatch <https://other.test/dog> ; dct:created "2020-01-02"^^xsd:date ; :size [ :metres 1 ] .
:mole a skos:Concept ; xl:prefLabel [ xl:literalForm "Maulwurf"@de ] .
:paw a skos:Concept ; skos:prefLabel "paw" ; dct:isPartOf :dog .
:cur a skos:Concept ; skos:prefLabel "cur"@en ; owl:deprecated true ; dct:isReplacedBy :dog .
"""


def read(name, content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_vocabulary(File(name, data), Vocabulary(BASE, "V", [], []), Options(**options))


def edges(vocabulary, relation="is-a"):
    labels = {each.iri: each.label for each in vocabulary.concepts}
    return {(labels[e.child], labels[e.parent]) for e in vocabulary.edges if e.relation == relation}
