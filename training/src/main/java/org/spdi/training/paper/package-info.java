/** Ravishankar and Bresler's transform learning, as their paper states it. */
package org.spdi.training.paper;
