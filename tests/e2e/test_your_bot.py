"""Runs the commands of docs/your-bot.md with the installed judge, as a reader would."""

import json
import os
import re

import pytest
from harness import BIN, ROOT, SANITIZED, run


@pytest.mark.skipif(SANITIZED, reason="slow under the sanitizers")
def test_the_page_leads_from_an_empty_folder_to_a_submission(tmp_path):
    prefix = tmp_path / "prefix"
    run("make", "-o", "all", "install", f"BUILD={BIN.parent}", f"PREFIX={prefix}")
    (tmp_path / ".gitconfig").write_text("[user]\nname = test\nemail = test@example.com\n")
    reader = {"HOME": str(tmp_path), "PATH": f"{prefix}/bin:{os.environ['PATH']}"}
    steps = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/your-bot.md").read_text(), re.DOTALL)
    script = "echo NEXT STEP\n".join(steps).replace("/usr/local", str(prefix))

    done = run("sh", "-ec", script, cwd=tmp_path, env=os.environ | reader)

    first, tuned, compared, ranked, submitted = done.stdout.split("NEXT STEP")
    assert "insert: 10 games" in first and (tmp_path / "mybot/first.html").exists()
    assert re.search(r"The gain is confirmed.*REACH=0\.[34]", tuned)
    assert "H1 accepted" in compared
    assert all(name in ranked for name in ("v1", "v2", "greedy"))
    standings = run(
        prefix / "bin/vmakni-judge", "ladder", "show", tmp_path / "mybot/ladder", "--json"
    )
    assert json.loads(standings.stdout)["games"] == 60
    assert "mybot-codingame.cpp passes the check for codingame" in submitted
    head = run("git", "rev-parse", "--short=7", "HEAD", cwd=tmp_path / "mybot").stdout.strip()
    assert (tmp_path / "mybot/mybot-codingame.cpp").read_text().startswith(f"// mybot ({head}),")
