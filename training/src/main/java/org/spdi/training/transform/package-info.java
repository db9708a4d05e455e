/**
 * Training of the transform layer's model, by alternately encoding crops and refitting to the
 * encoder's decisions.
 */
package org.spdi.training.transform;
