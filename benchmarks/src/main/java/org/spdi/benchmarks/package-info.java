/**
 * Measures speed as ratios to peers that are timed in the same run. Start at {@link
 * org.spdi.benchmarks.SpeedCommand}.
 */
package org.spdi.benchmarks;
