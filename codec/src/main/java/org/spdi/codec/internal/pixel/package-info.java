/** Row views that convert between a caller's planes and the coded ones, and resampling. */
package org.spdi.codec.internal.pixel;
