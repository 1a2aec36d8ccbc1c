"""Model providers. Each loads its libraries only when a request is due."""

from catalog_pipeline.project.settings import ModelSettings
from catalog_pipeline.translation.providers.base import Provider


def open_provider(name: str, settings: ModelSettings) -> Provider:
    if name == "local":
        from catalog_pipeline.translation.providers.local import LocalProvider

        return LocalProvider()
    from catalog_pipeline.translation.providers.openai import OpenAIProvider

    return OpenAIProvider(settings)
