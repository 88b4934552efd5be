"""Units, timers and limits, with a simulated clock and no network."""

import json
import math

import pytest
from botliga_ros.commands import STOP, one_shot_messages, read_command, walk_message
from botliga_ros.drive import POLL_S, Driver
from botliga_ros.messages import Header, Odometry, Quaternion, String, Time, Twist, Vector3
from botliga_ros.poses import stamp_at
from botliga_ros.seat import Seat
from botliga_ros.sensors import Belief, sensor_messages

WALK = {"vx": 500, "vy": 0, "wz": 100}


class World:
    """Stands in for the link, the bot and the clock."""

    namespace = "/robot0"

    def __init__(self):
        self.now, self.inbox, self.sent, self.asked, self.answers = 0.0, {}, [], [], []

    def stamp_of(self, topic):
        return Time()

    def take(self):
        taken, self.inbox = self.inbox, {}
        return taken

    def publish(self, messages):
        self.sent += messages

    def wait_for(self, topic, seconds):
        pass

    def ask(self, seen):
        self.asked.append(seen)

    def next_line(self, seconds):
        return self.answers.pop(0) if self.answers else None

    def run(self, driver, seconds, topics=("odom", "ball"), answer=None):
        """Returns the walks that are sent in this time."""
        self.sent = []
        for _ in range(round(seconds / POLL_S)):
            self.now += POLL_S
            self.inbox |= {topic: Odometry(Header(self.stamp_of(topic))) for topic in topics}
            self.answers = [] if answer is None else [dict(answer)]
            driver.step()
        walks = [message for topic, message in self.sent if topic == "cmd_vel"]
        return [read_command("cmd_vel", message, {})["cmd_vel"] for message in walks]


@pytest.fixture
def driving(first_observation):
    world = World()
    driver = Driver(world, world, first_observation("--variant", "1v1"), lambda: world.now)
    assert world.run(driver, 0.3, answer={"cmd_vel": WALK})[-1] == WALK
    return world, driver


@pytest.mark.parametrize("seat", ["0", "5"])
def test_an_observation_and_an_action_come_back_from_their_messages(first_observation, seat):
    first = first_observation("--variant", "kid-4v4-vision", "--seat", seat)
    seen = json.loads(json.dumps(first)) | {"turn": 700, "half": 2}
    seen["heard"] = [{"seat": 1, "say": "é"}]
    seen["vision"] |= {"head": {"pitch": 30, "yaw": -700}, "radio_left": 12}
    seen["ball"] |= {"x": 123, "z": 800, "vx": -4000, "vy": 5, "vz": 77, "age": 9}
    for heading in range(-3141, 3143, 61):
        seen["robots"][2] |= {"heading": heading, "vx": 333, "vy": -901, "mode": "fallen", "age": 3}
        belief = Belief(first)
        for topic, message in sensor_messages(seen, 0.0):
            belief.read(topic, type(message).deserialize(message.serialize()), 0)
        assert belief.next_observation() == seen

        action = {"shoot": {"yaw": heading, "power": 801, "loft": 7}, "get_up": True, "say": "é"}
        action["head"] = {"pitch": 5, "yaw": heading // 3}
        read = {}
        for topic, message in one_shot_messages(action, seen):
            read |= read_command(topic, message, seen)
        assert read == action


def test_each_team_attacks_toward_positive_x_and_a_velocity_is_in_its_own_frame(first_observation):
    seen = first_observation("--variant", "1v1", "--seat", "1")
    seen["robots"][1] |= {"x": 6500, "y": 2000, "heading": -1571, "vy": -300}
    odom = dict(sensor_messages(seen, 0.0))["odom"]
    pose = odom.pose.pose
    assert (pose.position.x, pose.position.y) == (-2, 1)
    assert (pose.orientation.z, pose.orientation.w) == pytest.approx((0.5**0.5, 0.5**0.5))
    assert odom.twist.twist.linear.x == pytest.approx(0.3)


def test_a_standing_walk_is_repeated_and_the_bot_is_asked_once_a_tick(driving):
    world, driver = driving
    world.asked = []
    walks = world.run(driver, 2, answer={})
    assert 19 <= len(world.asked) <= 23
    assert len(walks) >= 19 and all(walk == WALK for walk in walks)


def test_a_walk_is_clamped_to_the_profile(driving):
    world, driver = driving
    walks = world.run(driver, 0.2, answer={"cmd_vel": {"vx": -5000, "vy": 6000, "wz": -9000}})
    assert walks[-1] == {"vx": -353, "vy": 424, "wz": -2500}


@pytest.mark.parametrize(
    "silence",
    [
        {"topics": ["ball"], "answer": {"cmd_vel": WALK}},
        {"topics": ["odom"], "answer": {"cmd_vel": WALK}},
        {"answer": None},
        {"answer": {"error": "it is invalid"}},
    ],
)
def test_silence_stops_the_robot_until_the_bot_orders_a_new_walk(driving, silence):
    world, driver = driving
    assert world.run(driver, 0.35, **silence)[-1] == WALK
    assert world.run(driver, 0.2, **silence)[-1] == STOP
    assert world.run(driver, 0.5, answer={})[-1] == STOP
    assert world.run(driver, 0.2, answer={"cmd_vel": WALK})[-1] == WALK


def test_an_answer_that_comes_too_late_is_not_obeyed(driving):
    world, driver = driving
    world.run(driver, 2)
    assert WALK not in world.run(driver, POLL_S, answer={"cmd_vel": WALK})


@pytest.mark.parametrize(
    "stamp_s",
    [
        lambda topic, now: 100,
        lambda topic, now: 100 + now - (60 if topic == "ball" else 0),
    ],
    ids=["frozen", "an old ball"],
)
def test_a_pose_that_is_stale_by_its_stamp_stops_the_robot(driving, stamp_s):
    world, driver = driving
    world.stamp_of = lambda topic: stamp_at(round(1000 * stamp_s(topic, world.now)))
    assert world.run(driver, 0.7, answer={"cmd_vel": WALK})[-1] == STOP


def test_with_no_stamps_an_age_comes_from_when_the_message_arrived(first_observation):
    belief = Belief(first_observation())
    belief.read("ball", Odometry(), 1)
    belief.read("odom", Odometry(Header(Time(5000))), 3)
    assert belief.next_observation()["ball"]["age"] == 20


def test_a_kick_off_holds_the_robot_until_play_and_clears_its_walk(driving):
    world, driver = driving
    world.inbox["game"] = String('{"phase": {"kind": "kickoff", "team": 0, "ticks": 9}}')
    kick = {"shoot": {"yaw": 0, "power": 1, "loft": 0}}
    assert world.run(driver, 0.2, answer=kick)[-1] == STOP
    world.inbox["game"] = String('{"score": [1, 0]}')
    world.run(driver, 0.2, answer=kick)
    assert "kick" not in dict(world.sent)
    world.inbox["game"] = String('{"phase": {"kind": "play"}}')
    assert world.run(driver, 0.2, answer={})[-1] == STOP


@pytest.mark.parametrize("game", ['{"turn": 1200}', '{"robots": [{"mode": "fallen"}]}'])
def test_the_robot_does_not_walk_after_full_time_or_on_the_ground(driving, game):
    world, driver = driving
    world.inbox["game"] = String(game)
    assert world.run(driver, 0.2, answer={"cmd_vel": WALK})[-1] == STOP


def test_a_message_that_cannot_be_used_is_named_and_changes_nothing(first_observation):
    belief, lost, in_map = Belief(first_observation()), Odometry(), Odometry()
    belief.read("odom", Odometry(), 0)
    lost.pose.pose.orientation, in_map.header.frame_id = Quaternion(w=math.nan), "map"
    far_off = Odometry()
    far_off.pose.pose.position.x = 50
    for topic, message, cause in [
        ("odom", lost, "it holds nan"),
        ("ball", in_map, "its frame_id is 'map'"),
        ("odom", far_off, "off the pitch"),
        ("game", String("{"), "Expecting"),
        ("game", String("[" * 5000), "not a JSON object"),
        ("game", String('{"robots": 3}'), "not a JSON object"),
        ("game", String(" " * 20_000), "longer than"),
    ]:
        with pytest.raises(ValueError, match=cause):
            belief.read(topic, message, 0)
    seen = belief.next_observation()
    assert (seen["robots"][0]["x"], seen["ball"]["age"]) == (4500, 9999)


def test_a_seat_keeps_its_nodes_walk_for_half_a_second(first_observation, caplog):
    world, seen = World(), first_observation()
    seat = Seat(world, 0)
    world.inbox = {"cmd_vel": walk_message(WALK)}
    actions = [seat.act(seen | {"turn": turn}) for turn in range(6)]
    assert actions == [{"cmd_vel": WALK}, {}, {}, {}, {}, {"cmd_vel": STOP}]
    world.inbox = {"cmd_vel": Twist(Vector3(math.inf))}
    assert seat.act(seen | {"turn": 6}) == {"cmd_vel": STOP}
    assert "/robot0/cmd_vel is ignored: it holds inf" in caplog.text


def test_a_seat_with_no_node_gives_empty_actions_which_check_reports(first_observation):
    seat, seen = Seat(World(), 0), first_observation()
    assert [seat.act(seen | {"turn": turn}) for turn in range(9)] == [{}] * 9
