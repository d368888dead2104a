"""Documents in two levels of categories. "ball" is a stopword under Sport, and marks Sport itself."""

TEXTS = {
    "Sport/Football": "The striker kicks the ball at the goal in the {}.",
    "Sport/Tennis": "The player hits the ball with a tennis racket in the {}.",
    "Music/Jazz": "The band plays a melody on the saxophone in the {}.",
    "Music/Opera": "The soprano sings a melody on the stage in the {}.",
}
PLACES = ["morning", "evening", "park", "city", "summer", "winter"]

DOCUMENTS = {
    f"{folder}/{folder.partition('/')[2]} {place}.txt": text.format(place)
    for folder, text in TEXTS.items()
    for place in PLACES
} | {"Music/Polka/Polka.txt": "The dancer follows the accordion."}

TABLE = "document,category\n" + "".join(
    f"{name.rpartition('/')[2]},{name.rpartition('/')[0].replace('/', ' > ')}\n" for name in DOCUMENTS
)
