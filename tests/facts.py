"""A small text that states each of a few facts in several ways."""

FACTS = [("Mold", "asthma"), ("Smoke", "cancer"), ("Stress", "insomnia"), ("Obesity", "diabetes")]
WAYS = [
    "{x} causes {y}.",
    "{x} often leads to {y}.",
    "In winter, {y} may result from {lower}.",
    "{x} does not prevent {y}.",
]
OTHERS = [
    "Scurvy is caused by malnutrition.",
    "Pollen leads to rhinitis.",
    "Drought leads to famine.",
    "Asthma is a disease.",
    "Disease causes asthma.",
    "Doctors treat asthma with steroids.",
    "What causes cancer in children?",
]
TEXT = "\n".join([*(way.format(x=x, lower=x.lower(), y=y) for x, y in FACTS for way in WAYS), *OTHERS])
TERMS = [*(each.lower() for fact in FACTS for each in fact), "pollen", "rhinitis", "scurvy", "malnutrition", "disease"]
