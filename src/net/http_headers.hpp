// Converts between Beast's headers and the plain `Request` and `Response`.

#pragma once

#include <boost/beast/http/message.hpp>

#include "engine/error.hpp"
#include "net/http.hpp"

namespace parlor {

/// All but the body and the address. The error says what is malformed.
Expected<Request> to_request(const boost::beast::http::request_header<>& header);

/// Every line of a header that may be repeated.
std::string joined_lines(const boost::beast::http::fields& fields, const char* name, char separator = ',');

/// Sets the status, and every header but those of the body's length and the connection.
void set_headers(boost::beast::http::response_header<>& header, const Response& response);

/// The present time, for a Date header.
std::string http_date();

}  // namespace parlor
