import pytest

from pageglean.language import vectors
from pageglean.language.vectors import text_vector, word_vector


@pytest.mark.parametrize(
    ("word", "near", "far"),
    [
        ("sofa", "couch", "soda"),
        ("printer", "プリンタ", "冷蔵庫"),
        ("Mice", "mouse", "rice"),
        ("ｺｰﾋｰ", "coffee", "copy"),
    ],
)
def test_words_of_one_meaning_are_near_in_any_form_and_language(word, near, far):
    assert word_vector(word) @ word_vector(near) > 0.7
    assert word_vector(word) @ word_vector(far) < 0.4


def test_a_text_is_near_its_translation():
    english = text_vector("We baked bread in the oven")

    assert english @ text_vector("オーブンでパンを焼きました") > 0.6
    assert english @ text_vector("株価が下がりました") < 0.2


def test_what_is_unknown_has_no_direction():
    assert word_vector("zxqvjk") is None
    assert not text_vector("zxqvjk \ud800").any()
    assert not text_vector("").any()


def test_words_and_rows_agree():
    rows = [0, 777, vectors.first_japanese_row() - 1, vectors.first_japanese_row(), 63_999]
    words = list(map(vectors.row_word, rows))

    assert vectors.word_rows(words).tolist() == rows
    assert [word.isascii() for word in words] == [True, True, True, False, False]
