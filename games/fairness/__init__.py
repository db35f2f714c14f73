"""The public count of faces, and the browser's dice check."""
