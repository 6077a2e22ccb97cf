// The script of the site's own pages.
import "./address";
import "./showcase";
