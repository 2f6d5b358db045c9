"""A query's parts, as `index.matching_pages` takes them."""

from pageglean.search import query


def query_parts(text: str) -> list[str]:
    return [f'"{part.text}"' if part.is_quoted else part.text for part in query.query_parts(text)]
