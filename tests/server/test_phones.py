"""Who can connect, and several screens at once."""

import re
import shutil
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor

import cv2
import httpx
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from server.site.app import WEB
from server.site.lan import Lan
from tests.support import eventually, tap, taps, thrown
from vision.media.photos import to_jpeg


@pytest.fixture
def lan(start_server):
    server = start_server("--source", "99", "--lan")
    server.invitation = re.search(r"https://\S+", server.said)[0]
    server.trusting = ssl.create_default_context(cafile=server.data_dir / "lan-certificate.pem")
    server.phone = httpx.Client(
        base_url=server.invitation.partition("/?")[0], verify=server.trusting, trust_env=False
    )
    with server.phone:
        yield server


def test_by_default_only_this_computer_can_connect(server, tmp_path):
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((Lan(tmp_path, 0).addresses[0], int(server.port)))
    assert server.http.get("/api/phones").json() == []


def test_other_sites_can_neither_look_nor_touch(server):
    for headers in [
        {"Host": "other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ]:
        assert server.http.get("/api/state", headers=headers).status_code == 403
        assert server.http.post("/api/camera", json={}, headers=headers).status_code == 403
    assert server.http.get("/").headers["content-security-policy"] == "frame-ancestors 'none'"
    for path in ("ws", "ws/camera"):
        with pytest.raises(InvalidStatus):
            connect(
                f"ws://127.0.0.1:{server.port}/{path}", origin="http://other.example", proxy=None
            )


def test_a_phone_needs_the_secret_and_keeps_it_over_a_restart(lan, start_server):
    for path in ("/", "/?key=wrong", "/?key=é", "/api/state", "/api/phones"):
        assert lan.phone.get(path).status_code == 403
    assert lan.phone.get("/api/state", headers={"Host": "127.0.0.1"}).status_code == 403
    with pytest.raises(InvalidStatus):
        connect(f"wss://{lan.phone.base_url.netloc.decode()}/ws", ssl=lan.trusting, proxy=None)
    assert lan.phone.get(lan.invitation, follow_redirects=True).url.query == b""
    assert lan.phone.get("/api/state", headers={"Origin": "https://x.example"}).status_code == 403
    lan.kill()
    start_server("--source", "99", "--lan", "--port", lan.port)
    assert lan.phone.get("/api/state").is_success


@pytest.mark.slow
def test_a_phone_scans_the_code_and_is_the_camera_for_both_screens(lan, open_page, tmp_path):
    laptop = open_page(lan)
    tap(laptop, "More")
    tap(laptop, "Phones")
    laptop.get_by_alt_text("The code to scan").first.screenshot(path=tmp_path / "code.png")
    scanned = cv2.QRCodeDetectorAruco().detectAndDecode(cv2.imread(tmp_path / "code.png"))[0]
    tap(laptop, "Close")

    (film := tmp_path / "table.mjpeg").write_bytes(to_jpeg(thrown([2, 5])) * 3)
    fake = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    fake += [f"--use-file-for-fake-video-capture={film}"]
    phone = open_page(lan, *fake, width=390, url=scanned, ignore_https_errors=True)
    phone.evaluate("() => { navigator.wakeLock.request = async (k) => { window.locked = k } }")
    lan.new_game("Ann")
    taps(phone, "Choose a camera", "This device's camera", "Close")
    expect(laptop.locator(".outline")).to_have_count(2)
    expect(phone.locator("#headline")).to_have_text(laptop.locator("#headline").inner_text())
    assert phone.evaluate("locked") == "screen"


@pytest.mark.slow
def test_a_browser_goes_on_as_the_camera_after_a_restart_or_reload(server, start_server, open_page):
    fake = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    phone = open_page(server, *fake)
    taps(phone, "Use a camera", "fake_device_0")
    eventually(lambda: server.state["camera"]["state"] == "on")
    server.kill()
    server = start_server("--source", "99", "--port", server.port)
    eventually(lambda: server.state["camera"]["choice"] == "browser")
    with phone.expect_websocket(lambda socket: "camera" in socket.url):
        phone.reload()
    eventually(lambda: server.state["camera"]["state"] == "on")


@pytest.mark.slow
def test_a_photo_enters_a_throw_or_asks(server, open_page, tmp_path):
    def photograph(*faces):
        (photo := tmp_path / "photo.jpg").write_bytes(to_jpeg(thrown(faces)))
        with page.expect_file_chooser() as chooser:
            tap(page, "Photograph the throw")
        chooser.value.set_files(photo)

    server.new_game("Ann")
    page = open_page(server, width=390)
    photograph(2, 5)
    expect(page.locator("#instruction")).to_have_text("Throw 8 dice")
    photograph(1, 1, 1, 1, 1, 2, 5)
    expect(page.locator("#photo")).to_contain_text("I see 7 dice, and 8 should be thrown")
    expect(page.locator("#photo .outline")).to_have_count(7)
    tap(page, "Make it 4")
    tap(page, "Enter this throw")
    expect(page.locator("#totals .provisional")).to_have_text("9?")
    server.play("keep", 2, 5)
    photograph(2, 5, 1, 1, 1, 1, 1, 3)  # with the dice set aside still in view
    expect(page.locator("#totals .provisional")).to_have_text("8?")
    shots = [bool(moment["shot"]) for moment in server.timeline(1)["moments"]]
    assert shots == [True, True, False, True]


def test_a_double_tap_or_two_people_at_once_make_one_move(server, open_page):
    server.put_on_table("game rollacka; players Ann; numbers 2 5; roll 1 1 1 1 1 1 1 1; keep 1")
    page = open_page(server)
    expect(page.locator("#instruction")).to_have_text("Throw 7 dice")
    page.evaluate("""async () => {
        const [undo, shown] = ["undo", "instruction"].map((id) => document.getElementById(id));
        const now = performance.now();
        performance.now = () => now;  // however slow this machine is, the taps are close together
        Object.defineProperty(Event.prototype, "timeStamp", {value: now});
        undo.click();
        const anyChange = {subtree: true, childList: true, characterData: true};
        await new Promise((done) => new MutationObserver(done).observe(shown, anyChange));
        undo.click();
        await fetch("api/state");
    }""")
    seen = {"game": 1, "revision": 4}
    with ThreadPoolExecutor(8) as people:
        replies = people.map(lambda _: server.http.post("/api/game/done", json=seen), range(8))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7
    assert server.totals == {"Ann": 8}


@pytest.mark.slow
def test_a_page_that_was_open_through_an_upgrade_loads_afresh(
    server, start_server, open_page, monkeypatch, tmp_path
):
    server.new_game("Ann")
    page = open_page(server)
    expect(page.locator("#headline")).to_have_text("Ann starts")
    server.kill()
    index = (upgraded := shutil.copytree(WEB, tmp_path / "web")) / "index.html"
    index.write_text(index.read_text("utf-8").replace("<body", '<body data-upgraded=""'), "utf-8")
    monkeypatch.setattr("server.site.WEB", upgraded)
    monkeypatch.setattr("server.site.app.WEB", upgraded)
    start_server("--port", server.port)
    expect(page.locator("[data-upgraded] #headline")).to_have_text("Ann starts")


@pytest.mark.slow
def test_a_page_that_has_slept_reconnects_by_itself(server, open_page):
    page = open_page(server)
    expect(page.locator("#welcome")).to_be_visible()
    with page.expect_websocket():
        page.evaluate("() => { const now = Date.now; Date.now = () => now() + 3600e3 }")
    server.new_game("Ann")
    expect(page.locator("#headline")).to_have_text("Ann starts")


@pytest.mark.slow
def test_a_viewer_that_reads_nothing_holds_nobody_up(start_server):
    server = start_server("--demo")
    with connect(
        f"ws://127.0.0.1:{server.port}/ws", proxy=None, max_queue=1, close_timeout=0
    ) as stuck:
        assert eventually(lambda: stuck.send("picture") or server.game["revision"] >= 3)


@pytest.mark.slow
def test_the_computer_alone_lets_phones_in_and_shuts_them_out_without_a_restart(server, open_page):
    page = open_page(server)
    taps(page, "More", "Phones", "Let phones in")
    invitation = page.locator("#phones code").first.inner_text()
    trusting = ssl.create_default_context(cafile=server.data_dir / "lan-certificate.pem")
    address = invitation.partition("/?")[0]
    with httpx.Client(base_url=address, verify=trusting, trust_env=False) as phone:
        assert phone.get(invitation, follow_redirects=True).is_success
        assert phone.post("/api/phones", json={"on": False}).status_code == 403
        tap(page, "Shut phones out")
        expect(page.get_by_role("button", name="Let phones in")).to_be_visible()
        with pytest.raises(httpx.TransportError):
            phone.get("/api/state")


def test_a_photo_with_no_dice_says_so(server):
    server.new_game(game="free-roll")
    reply = server.http.post(
        "/api/game/photo?game=1&revision=0", content=to_jpeg(thrown([1])[:8, :8])
    )
    assert reply.json()["doubt"].startswith("I see no dice")
