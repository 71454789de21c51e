import re
from pathlib import Path

import pytest

from bot import config
from bot.config import ConfigError, NoToken, load_config

TOKEN = "abc.DEF-123_x"


def load(tmp_path, content, **environment):
    (tmp_path / ".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_config(tmp_path / ".env", environment)


@pytest.mark.parametrize(
    "content",
    [
        f"DISCORD_TOKEN={TOKEN}",
        f"\ufeffDISCORD_TOKEN={TOKEN}\r\n",
        f'DISCORD_TOKEN = "Bot {TOKEN}"  # mine\r\n',
        f"export DISCORD_TOKEN='{TOKEN}'",
        f"discord_token=“{TOKEN}”",
        f"DISCORD_TOKEN=Bot {TOKEN} \r",
        f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16"),
        f"# café\nDISCORD_TOKEN={TOKEN}".encode("cp1252"),
    ],
)
def test_the_token_is_read_however_it_was_saved(tmp_path, content):
    assert load(tmp_path, content).token == TOKEN


def test_the_environment_wins_unless_it_is_empty(tmp_path):
    assert load(tmp_path, "DISCORD_TOKEN=a", DISCORD_TOKEN="b").token == "b"
    assert load(tmp_path, "DISCORD_TOKEN=a", DISCORD_TOKEN="").token == "a"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("DISCORD_TOKEN=", "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN=sec ret", "DISCORD_TOKEN holds a space"),
        ("# mine\n\nsecret", "line 3"),
        ('DISCORD_TOKEN="secret', "line 1"),
        ("DISCORD_TOKEN=secret\nGAMENIGHT_LOG_LEVEL=loud", "GAMENIGHT_LOG_LEVEL must be one of"),
    ],
)
def test_a_mistake_is_named_and_the_token_is_not(tmp_path, content, cause):
    with pytest.raises(ConfigError, match=cause) as raised:
        load(tmp_path, content)

    assert "secret" not in str(raised.value)


def test_the_example_lists_every_setting_with_its_default(tmp_path):
    example = Path(__file__).parents[1] / ".env.example"
    names = re.findall(r'setting\("(\w+)"\)', Path(config.__file__).read_text(encoding="utf-8"))

    assert sorted(re.findall(r"^(\w+)=", example.read_text(), re.MULTILINE)) == sorted(names)
    with pytest.raises(NoToken):
        load_config(example, {})
    assert load_config(example, {"DISCORD_TOKEN": TOKEN}) == load(tmp_path, "", DISCORD_TOKEN=TOKEN)
