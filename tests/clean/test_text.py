import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.clean import clean_text

LATEX = {
    r"a \emph{much \textbf{smaller}} net": "a much smaller net",
    r"{\it instance-based} and {\bf bold}": "instance-based and bold",
    r"\textsc{FedTrans} and \texttt{my_tool}": "FedTrans and my_tool",
    r"$\textbf{L}$ow-$\underline{R}$ank": "Low-Rank",
    r"Schr{\"o}dinger, Na\"{\i}ve, Fr\'echet, Ko{\v s}ice": "Schrödinger, Naïve, Fréchet, Košice",
    r"Bj{\o}rn, {\AA}se, \c{C}elik, \L ojasiewicz": "Bjørn, Åse, Çelik, Łojasiewicz",
    r"cuts 12% and R&D by 5\% in \emph{Q\&A}": "cuts 12% and R&D by 5% in Q&A",
    r"$\tilde{O}(\sqrt{T})$ regret": "Õ(√T) regret",
    r"$\mathcal{O}(n \log n / \epsilon^{-2})$": "O(n log n / ϵ⁻²)",
    r"$\frac{1}{n+1}$, $T^{2/3}$, $x_i$ and $\ell_2$": "1/(n+1), T^(2/3), x_i and ℓ₂",
    r"a 7$\times$7 kernel, \(k \le 8\)": "a 7×7 kernel, k ≤ 8",
    r"labels in $\{0,1\}$": "labels in {0,1}",
    r"\ours beats \unknown{Baseline}": "ours beats Baseline",
    r"at \url{https://example.org/~a/b_c%20d--e}": "at https://example.org/~a/b_c%20d--e",
    r"\href{https://example.org/x}{\textcolor{red}{here}}": "here (https://example.org/x)",
    r"Models~(LLMs) of Xu~et~al. \citep[p. 2]{xu22}": "Models (LLMs) of Xu et al. [xu22]",
    "a ``shortcut'' -- or not---at all": "a “shortcut” – or not—at all",
    r"reaches $70\\%$": "reaches 70%",
    "a \textbf{bold} claim": "a bold claim",
}
MARKUP = {
    "**F**ree *and* _fast_ `code`": "Free and fast code",
    "[our code](https://example.org/c)": "our code (https://example.org/c)",
    "[example.org/c](https://example.org/c)": "https://example.org/c",
    "<jats:p>One.</jats:p><jats:p>CO<sub>2</sub> in <i>mice</i></jats:p>": "One. CO₂ in mice",
    "<jats:title>Abstract</jats:title><h4>Methods</h4>We count.": "Methods: We count.",
    "k &lt; 8 &amp;amp; d &gt; 3 &#8211; ok": "k < 8 & d > 3 – ok",
    "&lt;i&gt;Drosophila&lt;/i&gt;": "Drosophila",
}
CHARACTERS = {
    "efﬁcient ﬂow": "efficient flow",
    "cafe\u0301": "café",
    "SchrÃ¶dingerâ€™s cat": "Schrödinger’s cat",
    "a\x00b\ud800c\u200b \x1b[31mred\xa0\n one": "abc red one",
    "opti\xadmal sub\x02set": "optimal subset",
}
HYPHENS = {
    "image classi-\nfication": "image classification",
    "images con- sists of": "images consists of",
    "self-\nsupervised": "self-supervised",
    "placebo-\ncontrolled": "placebo-controlled",
    "state-of-\nthe-art": "state-of-the-art",
    "CIFAR-\n10 and non-\nEuclidean": "CIFAR-10 and non-Euclidean",
    "pre-\nand post-training": "pre- and post-training",
    "Fed-\nTrans, as FedTrans does": "FedTrans, as FedTrans does",
}
UNTOUCHED = [
    "It costs $5 per run and $10 per day, or $5-$10.",
    "From US$ 3 million to US$ 4 million",
    "k<n and m>2 when k < 8",
    "When </script> and <!-- appear, the <s> token stays",
    "A* and RRT* beat 2*3*4 with snake_case_names",
    "50% of {Saliency} Maps | #2 & More",
    "the Backslash \\ in Source Code\\",
    "about ~15% faster with --flag",
    "pre- and post-training, intra- as well as inter-class",
    "AT&T; and &notation;",
]


@pytest.mark.parametrize(("text", "cleaned"), (LATEX | MARKUP | CHARACTERS | HYPHENS).items(), ids=ascii)
def test_markup_and_damage_go_and_every_word_stays(text, cleaned):
    assert clean_text(text) == cleaned


@pytest.mark.parametrize("text", UNTOUCHED)
def test_text_that_only_looks_like_markup_is_untouched(text):
    assert clean_text(text) == text


def test_deep_nesting_keeps_the_word():
    assert "word" in clean_text("\\emph{" * 2000 + "word" + "}" * 2000)


PIECES = st.sampled_from(
    [
        *"\\{}$^_~*`'<>&;%-[]()\n a1.é\u0301",
        "\\emph",
        "\\frac",
        "\\'",
        "&amp;",
        "&lt;",
        "<i>",
        "</i>",
        "Ã",
        "con",
    ]
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text() | st.lists(PIECES, max_size=30).map("".join))
def test_any_text_cleans_to_one_line_that_cleaning_again_leaves_alone(text):
    cleaned = clean_text(text)
    assert cleaned == " ".join(cleaned.split())
    assert clean_text(cleaned).encode() == cleaned.encode()
