import pytest

from kg.records import Author
from kg.sources.authors import parse_authors, with_identifiers

ORCID = "0000-0002-1825-0097"


@pytest.mark.parametrize(
    ("given", "names"),
    [
        ("Ann Lee, Bo Chen", ["Ann Lee", "Bo Chen"]),
        ("Ann Lee, Bo Chen and Cy Ng", ["Ann Lee", "Bo Chen", "Cy Ng"]),
        ("Ann Lee, Bo Chen, and Cy Ng", ["Ann Lee", "Bo Chen", "Cy Ng"]),
        ("Ann Lee|Bo Chen", ["Ann Lee", "Bo Chen"]),
        ("Lee, Ann", ["Ann Lee"]),
        ("van der Berg, Jan Willem", ["Jan Willem van der Berg"]),
        ("Lee, Ann; Chen, Bo;", ["Ann Lee", "Bo Chen"]),
        ("Lloyd Hart, Mary Ann and Chen, Bo", ["Mary Ann Lloyd Hart", "Bo Chen"]),
        ("Lee, A.B., Chen, B., & Ng, C.", ["A.B. Lee", "B. Chen", "C. Ng"]),
        ("Lee A.B., de Wit B.", ["A.B. Lee", "B. de Wit"]),
        ("Lee AB, Chen B, Ng C.", ["AB Lee", "B Chen", "C. Ng"]),
        ("A Lee, B Chen, C Ng", ["A Lee", "B Chen", "C Ng"]),
        ("Lee, Ann (58975547800); Chen, Bo (57190394669)", ["Ann Lee", "Bo Chen"]),
        ("Ann Lee, Jr., Bo Chen, et al.", ["Ann Lee Jr.", "Bo Chen"]),
        ("['Ann Lee', \"Finn O'Dea\"]", ["Ann Lee", "Finn O'Dea"]),
        ("[No author name available]", []),
        (["Lee, Jr., Ann", "Chen, Bo, III", "Ng, Ed", "others"], ["Ann Lee Jr.", "Bo Chen III", "Ed Ng"]),
        (["Ann Lee", "Ravi K", "Bo Chen"], ["Ann Lee", "Ravi K", "Bo Chen"]),
        ([{"given": "Jan", "non-dropping-particle": "van", "family": "Dijk"}], ["Jan van Dijk"]),
        ([{"literal": "Seals, Whales and Co."}], ["Seals, Whales and Co."]),
    ],
    ids=str,
)
def test_names_come_given_first_and_in_order(given, names):
    assert [author.name for author in parse_authors(given)] == names


def test_profiles_are_kept_and_email_addresses_are_not():
    authors = with_identifiers(parse_authors("A One; B Two; C Three"), ["~A_One1", "b@example.org", ORCID])
    assert [author.identifier for author in authors] == [
        "https://openreview.net/profile?id=~A_One1",
        "",
        f"https://orcid.org/{ORCID}",
    ]


def test_an_orcid_given_by_name_finds_its_author():
    authors = with_identifiers(parse_authors("Lee, Ann; Chen, Bo"), [f"Chen, Bo/{ORCID}"])
    assert authors == (Author("Ann Lee"), Author("Bo Chen", f"https://orcid.org/{ORCID}"))
