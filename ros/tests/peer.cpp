// A node on Fast DDS, which shares no code with the bridge. It prints each message that it gets.
//
//     peer player NAMESPACE    walks at the ball and kicks it, and tries the other commands
//     peer robot NAMESPACE     publishes a pose and a ball, until a line comes on stdin

#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <string>
#include <thread>

#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>

#include "peer.cxx"
#include "peerPubSubTypes.cxx"

using namespace eprosima::fastdds::dds;
using namespace geometry_msgs::msg::dds_;
using namespace nav_msgs::msg::dds_;
using namespace sensor_msgs::msg::dds_;
using namespace std_msgs::msg::dds_;
using namespace std::chrono_literals;

struct Node {
    std::string prefix;
    DomainParticipant* participant =
        DomainParticipantFactory::get_instance()->create_participant(0, PARTICIPANT_QOS_DEFAULT);

    template <class Type>
    Topic* topic(const std::string& name) {
        TypeSupport type(new Type());
        type.register_type(participant);
        return participant->create_topic(prefix + name, type.get_type_name(), TOPIC_QOS_DEFAULT);
    }

    // Both are reliable and volatile, as is usual in ROS.
    template <class Type>
    DataWriter* writer(const std::string& name) {
        DataWriterQos qos;
        qos.durability().kind = VOLATILE_DURABILITY_QOS;
        auto* publisher = participant->create_publisher(PUBLISHER_QOS_DEFAULT);
        return publisher->create_datawriter(topic<Type>(name), qos);
    }

    template <class Type>
    DataReader* reader(const std::string& name) {
        DataReaderQos qos;
        qos.reliability().kind = RELIABLE_RELIABILITY_QOS;
        qos.history().depth = 10;
        auto* subscriber = participant->create_subscriber(SUBSCRIBER_QOS_DEFAULT);
        return subscriber->create_datareader(topic<Type>(name), qos);
    }
};

bool take(DataReader* reader, void* message) {
    SampleInfo info;
    return reader->take_next_sample(message, &info) == ReturnCode_t::RETCODE_OK && info.valid_data;
}

void be_player(Node& node) {
    auto *odom = node.reader<Odometry_PubSubType>("odom");
    auto *balls = node.reader<Odometry_PubSubType>("ball");
    auto *games = node.reader<String_PubSubType>("game");
    auto *joints = node.reader<JointState_PubSubType>("joint_states");
    auto *cmd_vel = node.writer<Twist_PubSubType>("cmd_vel");
    auto *kicks = node.writer<Vector3_PubSubType>("kick");
    auto *get_up = node.writer<Empty_PubSubType>("get_up");
    auto *heads = node.writer<JointState_PubSubType>("head");
    Odometry_ own, ball;
    String_ game;
    JointState_ joint, head;
    head.name({"head_yaw"});
    head.position({0.25});
    Empty_ empty;
    while (true) {
        if (!odom->wait_for_unread_message({1, 0}) || !take(odom, &own)) continue;
        while (take(balls, &ball)) {}
        while (take(games, &game)) std::printf("game %s\n", game.data().c_str());
        while (take(joints, &joint)) std::printf("%s %g\n", joint.name()[0].c_str(), joint.position()[0]);

        const Point_ &here = own.pose().pose().position(), &there = ball.pose().pose().position();
        const Quaternion_& turn = own.pose().pose().orientation();
        const double heading = 2 * std::atan2(turn.z(), turn.w());
        const double dx = there.x() - here.x(), dy = there.y() - here.y();
        std::printf("odom %g %g %g\n", here.x(), here.y(), own.twist().twist().linear().x());
        if (std::hypot(dx, dy) < 0.4) {
            Vector3_ kick;
            kick.x(5 * std::cos(heading));
            kick.y(-5 * std::sin(heading));
            kicks->write(&kick);
        }
        get_up->write(&empty);
        heads->write(&head);
        Twist_ walk;
        walk.linear().x(0.5);
        walk.angular().z(3 * std::remainder(std::atan2(dy, dx) - heading, 2 * M_PI));
        cmd_vel->write(&walk);
    }
}

void be_robot(Node& node) {
    auto *odom = node.writer<Odometry_PubSubType>("odom");
    auto *balls = node.writer<Odometry_PubSubType>("ball");
    auto *cmd_vel = node.reader<Twist_PubSubType>("cmd_vel");
    auto *kicks = node.reader<Vector3_PubSubType>("kick");
    auto *get_up = node.reader<Empty_PubSubType>("get_up");
    auto *heads = node.reader<JointState_PubSubType>("head");
    std::atomic<bool> is_publishing{true};
    std::thread([&] {
        std::cin.get();
        is_publishing = false;
    }).detach();
    Odometry_ own, ball;
    own.pose().pose().position().x(-1.5);
    own.pose().pose().orientation().w(1);
    ball.pose().pose().position().y(0.75);
    Twist_ walk;
    Vector3_ kick;
    Empty_ empty;
    JointState_ head;
    while (true) {
        if (is_publishing) {
            balls->write(&ball);
            odom->write(&own);
        }
        while (take(cmd_vel, &walk)) {
            std::printf("cmd_vel %g %g %g\n", walk.linear().x(), walk.linear().y(), walk.angular().z());
        }
        while (take(kicks, &kick)) std::printf("kick %g %g %g\n", kick.x(), kick.y(), kick.z());
        while (take(get_up, &empty)) std::puts("get_up");
        while (take(heads, &head)) std::printf("%s %g\n", head.name()[0].c_str(), head.position()[0]);
        std::this_thread::sleep_for(20ms);
    }
}

int main(int, char** arguments) {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    Node node{std::string("rt") + arguments[2] + "/"};
    std::string(arguments[1]) == "player" ? be_player(node) : be_robot(node);
}
