"""The players' live page. It has no GM view, and never writes."""
