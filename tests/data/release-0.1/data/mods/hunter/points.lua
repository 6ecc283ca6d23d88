return function() return 5 end
