from game.files.catalogue import tutorial_map


def test_the_guide_never_shows_on_the_table(evening, driver):
    driver.app.routes.play_map(tutorial_map())
    assert driver.shows("Click the door")
    with_the_guide = evening.picture()
    driver.click("guide.skip")
    driver.click("table.button")
    assert any(with_the_guide) and evening.picture() == with_the_guide
