"""What the bot's judgement weighs. All are in points of Force Vitale, or are shares of one.

They were set by matches between a bot that had one changed and a bot that had not. Most are flat near their value.
"""

CAUTION = 0.7  # a point of harm risked, against a point of harm done
SHARED = 0.7  # of the risk from an enemy who has a friend of ours to attack anyway: the side loses little more
PEEK = 0.7  # of the risk from a shooter who must move first, and may not choose to
HEALING = 1.4  # a point restored, against a point of harm done
MENACE = 0.8  # how far a token's FV count by the harm that it can do, rather than alike for all

# The worth of one step toward the goal.
PULL_SATISFIED = 0.02  # with a shot that is as good as it will get
PULL_HOME = 0.1  # back to a post
PULL = 0.3
PULL_GOING_ROUND = 0.5  # on a route or a detour, which a poor shot on the way must not undo
PULL_RACING = 0.5  # to an objective
PULL_RUSHING = 2.0
ON_OBJECTIVE = 4.0

DETOUR = 2  # steps more that a hex under fire counts for
PERIL_DETOUR = 8  # and a hex of fire or vacuum
PERIL = 3.0  # a point that a hazard is sure to take, against a point of harm done
LAMP_ROUNDS = 2.5  # for which the gain from switching a lamp is taken to last
STAYING_DOWN = 2.0  # the worth of an attack for which a prone token does not get up
DRAWING = 2.0  # times the present attack's worth, for another weapon to be worth the turn that it takes
THROWING = 4.0  # the same for a grenade, which costs a second turn to draw the next weapon
LEAST_THROW = 8.0  # and the least worth of its blast, however poor the present attack
BOARDING = 1.3  # how many times more harm a vehicle's weapon must do than a token's own, for it to board
BARRED_DETOUR = 60  # steps that it will walk to another lift, when an enemy stands on the landing
