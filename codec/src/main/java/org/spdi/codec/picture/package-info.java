/**
 * Pictures as planes of samples, and the limits on them. These types are part of the public API.
 */
package org.spdi.codec.picture;
