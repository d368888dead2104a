"""A small corpus whose right taxonomy is plain to see."""

TEXT = """A mammal is an animal that feeds its young on milk. A bird is an animal with feathers.
A mustelid is a mammal with a long body. The ferret is a domesticated mustelid that hunts rabbits.
The otter is a mustelid that swims. A rodent is a mammal that gnaws. The guinea pig is a rodent from the Andes.
The pig is a mammal with a snout. The owl is a bird that hunts at night. The barn owl hunts over fields.
The bat is a bird of the night, people once said. A moth is an insect that flies at night.
The wombat digs long burrows."""
TERMS = [
    "mammal", "bird", "mustelid", "ferret", "otter", "rodent", "guinea pig", "pig", "owl", "barn owl", "bat", "moth",
    "insect", "wombat",
]  # fmt: skip
EDGES = {
    ("mammal", "animal"), ("bird", "animal"), ("mustelid", "mammal"), ("ferret", "mustelid"), ("otter", "mustelid"),
    ("rodent", "mammal"), ("guinea pig", "rodent"), ("pig", "mammal"), ("owl", "bird"), ("barn owl", "owl"),
    ("bat", "bird"), ("moth", "insect"),
}  # fmt: skip
