from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def create_compressor(self, **options: Any) -> Any:
        # Brotli takes many seconds over Plotly, and `serve` collects static files at each start.
        return super().create_compressor(**options, use_brotli=False)
