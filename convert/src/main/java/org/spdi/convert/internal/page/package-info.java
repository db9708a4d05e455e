/** A decoded image between formats, and conversions of its layout, colors and orientation. */
package org.spdi.convert.internal.page;
