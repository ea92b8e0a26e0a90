"""Small map files to import."""

import base64
import io
import json

from PIL import Image

RED = (200, 30, 30)


def picture(kind="PNG", size=(120, 60), **options):
    """Red on the left and blue on the right."""
    image, stream = Image.new("RGB", size, (30, 30, 200)), io.BytesIO()
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    image.save(stream, kind, **options)
    return stream.getvalue()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def uvtt(**changes):
    """12 squares by 6 from (2, 1), with a wall down the middle and a door in it."""
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 2, "y": 1},
            "map_size": {"x": 12, "y": 6},
            "pixels_per_grid": 10,
        },
        "line_of_sight": [points((8, 1), (8, 3.5)), points((8, 4.5), (8, 7))],
        "portals": [{"bounds": points((8, 3.5), (8, 4.5)), "closed": True}],
        "image": base64.b64encode(picture()).decode(),
    }
    return json.dumps({key: value for key, value in (document | changes).items() if value != ...})
