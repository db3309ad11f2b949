from django.core.files.base import ContentFile, File
from servestatic.storage import CompressedStaticFilesStorage


class MinifiedStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    """Firehouse's own styles and scripts are formatted for reading, and sent without the spaces."""

    def _save(self, name: str, content: "File[bytes]") -> str:
        from rcssmin import cssmin
        from rjsmin import jsmin

        if minify := {"css": cssmin, "js": jsmin}.get(name.replace("\\", "/").partition("/")[0]):
            content = ContentFile(minify(content.read()))
        return str(super()._save(name, content))
