"""A bridge between Botliga's Soccer and ROS 2. `docs/guides/ros.md` describes it."""
