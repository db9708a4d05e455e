/** {@code spdi train}: sampling the training set, and measuring the BD-rate gain. */
package org.spdi.cli.train;
