# It has a redundant edge, an orphan, an untagged label, and a concept without a definition.
PETS = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix : <https://example.org/pets/> .
:scheme a skos:ConceptScheme ; skos:hasTopConcept :animal .
:animal a skos:Concept ; skos:prefLabel "animal"@en ; skos:definition "A living thing that moves."@en .
:mammal a skos:Concept ; skos:prefLabel "mammal"@en ; skos:broader :animal ; skos:definition "It gives milk."@en .
:dog a skos:Concept ; skos:prefLabel "dog"@en, "Hund"@de ; skos:broader :mammal, :animal ;
    skos:definition "It barks."@en .
:cat a skos:Concept ; skos:prefLabel "cat" ; skos:broader :mammal ; skos:definition "It purrs."@en .
:gecko a skos:Concept ; skos:prefLabel "gecko"@en ; skos:broader :mammal .
:cage a skos:Concept ; skos:prefLabel "cage"@en .
"""
