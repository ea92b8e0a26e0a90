"""The log under the map."""
