"""The GM's own maps: pictures, and Universal VTT files."""

from passado.importers.maps.files import (
    LARGEST_FILE_MB,
    SUFFIXES,
    ImportedMap,
    Progress,
    import_map,
    looks_like_map,
)

__all__ = ["LARGEST_FILE_MB", "SUFFIXES", "ImportedMap", "Progress", "import_map", "looks_like_map"]
