/* Where the eye is, and how it gets about: in free flight, on foot, or on a guided flight. */
#ifndef VIEWER_PILOT_H
#define VIEWER_PILOT_H

#include "scenery.h"

/** The eye, as it looks at a mark from some way off. Angles are radians, at the mark. */
typedef struct vantage {
    vec mark;
    double distance, heading, pitch;
} vantage;

typedef struct pilot {
    vec eye, velocity;
    vec ahead;     /**< Level, and of length 1. It is carried along, so the poles are no trouble. */
    double pitch;  /**< Radians above the horizon. */
    double height; /**< Metres above the ground or the water. */
    vec wish;      /**< The way that the keys ask for: rightward, upward and forward. */
    bool hurrying, walking;
    lw_character body;
    vantage from, to;
    double flown, flight; /**< Seconds of a guided flight. */
} pilot;

vec pilot_forward(const pilot *p, const realm *r);
void pilot_turn(pilot *p, const realm *r, double rightward, double upward);

/** Flies there in so many seconds, or with 0 is there at once. */
void pilot_go(pilot *p, const realm *r, vantage to, double seconds);

/** Steps down onto whatever is below, or takes off. */
void pilot_walk(pilot *p, const realm *r, bool walking);
void pilot_move(pilot *p, const realm *r, const woods *w, double seconds);

#endif
