from functools import cache
from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.url = cache(super().url)  # The manifest is read once, so the answers never change.

    def create_compressor(self, **options: Any) -> Any:
        # Brotli takes many seconds over Plotly, and `serve` collects static files at each start.
        return super().create_compressor(**options, use_brotli=False)
