"""Text in, segments out, and back again. Pure functions."""

from catalog_pipeline.text.alignment import align
from catalog_pipeline.text.document import VERSION, Document, Segment, parse
from catalog_pipeline.text.normalization import fingerprint, normalize
from catalog_pipeline.text.replies import clean_reply

__all__ = ["VERSION", "Document", "Segment", "align", "clean_reply", "fingerprint", "normalize", "parse"]
