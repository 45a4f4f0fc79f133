from playwright.sync_api import expect

from tests.web.known_graph import HOSTILE_ENTITY, HOSTILE_ID, HOSTILE_TITLE
from tests.web.reading_the_page import listed, lit, section


def test_cards_are_grouped_by_theme_and_say_what_each_paper_proposes(explore):
    page = explore(view="cards")
    groups = page.locator(".card-group h2")
    expect(groups).to_contain_text(["Agents", "<u>images</u>", "In no theme"])
    card = page.locator(".card[data-paper=origin]")
    expect(card.locator(".proposes .chip")).to_have_text("QuickDiff")
    expect(card.locator(".contribution")).to_have_text("We propose QuickDiff for image generation.")
    expect(page.locator(".card[data-paper=direct] .proposes")).to_contain_text("not stated")
    expect(page.locator(".card[data-paper=aside] h3")).to_contain_text("made-up title")
    page.get_by_role("button", name="Show 24 more of 114").click()
    expect(page.locator(".card")).to_have_count(35)


def test_the_abstract_marks_entities_by_type_even_after_characters_outside_the_basic_plane(explore):
    page = explore(paper="origin")
    expect(page.locator(".abstract .mention")).to_have_text(
        ["QuickDiff", "image generation", "accuracy", "CIFAR-10"]
    )
    page.locator(".abstract .mention.dataset").click()
    expect(page.locator("#panel h2")).to_have_text("CIFAR-10")
    page.go_back()
    expect(page.locator(".abstract")).to_contain_text("Sampling costs 𝒪(n) steps 😀. We propose")


def test_marks_are_in_place_when_the_title_is_made_up(explore):
    expect(explore(paper="aside").locator(".abstract .mention")).to_have_text(
        ["diffusion models", "CIFAR-10"]
    )


def test_a_paper_shows_its_edges_reasons_lineage_and_links(explore):
    page = explore(paper="old-id")
    edges = section(page, "What it names")
    expect(edges.locator("dd")).to_have_text(
        ["QuickDiff", "image generation", "CIFAR-10accuracy", "not stated"]
    )
    edges.get_by_text("The sentence behind each").click()
    expect(edges.locator(".evidence").last).to_have_text("It reaches 95% accuracy on CIFAR-10.")
    reasons = section(page, "Related papers").locator(".reason")
    expect(reasons).to_have_text(["SharesQuickDiffCIFAR-10", "Similar wording"])
    expect(page.get_by_role("link", name="Paper", exact=True)).to_have_attribute(
        "href", "https://example.org/origin"
    )
    expect(page.get_by_role("link", name="Code")).to_have_attribute("href", "https://example.org/code")
    section(page, "Probably built on by").get_by_role("link", name="Smaller Latents").click()
    expect(section(page, "Probably builds on")).to_contain_text("probably introduced in")
    page.get_by_role("link", name="Ada Example").click()
    assert set(listed(page)) == {"origin", "follower"}


def test_an_entity_shows_its_family_companions_authors_and_sentences(explore):
    page = explore(entity="diffusion")
    header = page.locator("#panel article > header")
    expect(header).to_contain_text("Also called score-based models")
    expect(header).to_contain_text("4 papers, 2 of them through its subtopics")
    family = section(page, "Hierarchy").locator(".chip span")
    expect(family).to_have_text(["generative models", "QuickDiff", "latent diffusion"])
    expect(section(page, "Datasets with it")).to_contain_text("2 of 4 abstracts name a dataset")
    expect(section(page, "Datasets with it").locator("li")).to_have_text("CIFAR-102")
    expect(section(page, "Techniques with it")).to_contain_text("not stated")
    expect(section(page, "Top authors").locator("li")).to_have_text("Ada Example2")
    expect(section(page, "Only mentioned by").locator(".evidence")).to_contain_text("Unlike diffusion models")
    assert lit(page) == {"origin", "follower", "direct", HOSTILE_ID}
    family.get_by_text("QuickDiff").click()
    expect(section(page, "Probably introduced in")).to_contain_text("We propose QuickDiff")


def test_a_trend_leaves_out_a_venue_that_is_present_in_one_period_only(explore):
    trend = section(explore(entity="diffusion"), "Trend")
    expect(trend).to_contain_text("From 1.6% in 2023 (1 of 62) to 1.6% in 2024 (1 of 61), at the 1 venue")
    expect(trend.locator("figcaption")).to_have_text("ICLR")
    expect(trend).to_contain_text("Left out: 2 papers")


def test_a_link_to_something_that_is_gone_says_so(explore):
    expect(explore(paper="removed").locator("#panel")).to_contain_text("“removed” is not in this graph")


def test_hostile_text_is_shown_as_text_everywhere_and_a_javascript_url_is_no_link(explore):
    page = explore(paper=HOSTILE_ID, view="cards")

    def nothing_became_markup():
        expect(
            page.locator("img, u, a[href^=javascript], b:text-is('Bold'), i:text-is('Venue')")
        ).to_have_count(0)

    expect(page.locator("#panel h2")).to_have_text(HOSTILE_TITLE)
    expect(page.locator("#panel a[target]")).to_have_count(0)
    page.keyboard.press("s")
    nothing_became_markup()
    page.locator(".abstract .mention.concept").click()
    expect(page.locator("#panel h2")).to_have_text(HOSTILE_ENTITY)
    page.locator("#panel").get_by_role("button", name="Network").click()
    page.wait_for_selector("#network:not([aria-busy])")
    expect(page.locator("#network-status")).to_contain_text("<img src=x")
    page.keyboard.press("4")
    expect(page.locator(".comparison")).to_contain_text(HOSTILE_TITLE)
    page.locator("#search").fill("onerror")
    expect(page.locator("#suggestions")).to_contain_text(HOSTILE_ENTITY)
    nothing_became_markup()
